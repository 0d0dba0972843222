-- A note holds a name, so it must not wait for the next report to expire.
drop_expired(200)
-- After a restore, the index may lack a note's entries.
for _, report in ipairs(redis.call('HRANDFIELD', notes, 20)) do
  for _, entry in ipairs({ entries(report, note_of(report)) }) do redis.call('ZADD', index, 0, entry) end
end
