-- Marks the reports in ARGV[2] onwards as closed.
for i = 2, #ARGV do
  local report = ARGV[i]
  local at = redis.call('ZSCORE', reports, report)
  if at then
    local note = note_of(report) or { at = at, origin = string.match(report, '%S+') }
    note.closed = true
    store(report, note)
  end
end
