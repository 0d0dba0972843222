-- Takes the name of the player ARGV[2] out of the reports about them. KEYS[5]: their own.
redis.call('DEL', KEYS[5])
for _, report in ipairs(under('about ' .. ARGV[2], -1)) do
  local note = note_of(report)
  note.name = nil
  redis.call('HSET', notes, report, cjson.encode(note))
end
