-- keys: a table; the backlog; the wake-ups. Notes that the archive has that `revision` of it.
-- A table that was held past its expiry is woken, to be deleted or queued again.
local function one(keys, id, revision, now)
  redis.call('ZREM', keys[2], id)
  if redis.call('EXISTS', keys[1]) == 0 then return end
  redis.call('HSET', keys[1], 'archived', revision)
  if redis.call('HDEL', keys[1], 'held') == 1 then redis.call('ZADD', keys[3], now, id) end
end
