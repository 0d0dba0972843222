-- KEYS: all reports, and one reporter's own, each scored by its time.
-- Adds a report unless it is there. Returns nil; or, if the reporter has `most_own` already, the
-- time of their oldest. Reports are kept for `kept` milliseconds, and only the newest `most`.
local report, now, kept, most, most_own = ARGV[1], ARGV[2], ARGV[3], ARGV[4], tonumber(ARGV[5])
for _, key in ipairs(KEYS) do redis.call('ZREMRANGEBYSCORE', key, '-inf', now - kept) end
if redis.call('ZSCORE', KEYS[2], report) then return nil end
if redis.call('ZCARD', KEYS[2]) >= most_own then
  return redis.call('ZRANGE', KEYS[2], 0, 0, 'WITHSCORES')[2]
end
for _, key in ipairs(KEYS) do
  redis.call('ZADD', key, now, report)
  redis.call('PEXPIRE', key, kept)
end
redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -1 - most)
