-- keys: a table that has expired; the backlog; the wake-ups.
-- Returns 1 if the archive has it as it now stands. Else queues it, and keeps it for `ttl` more
-- with its wake-up put off until `wake`, so that a backlog takes no sweep from live tables.
local function one(keys, id, now, wake, ttl)
  local stored = redis.call('HMGET', keys[1], 'revision', 'archived')
  if stored[1] == stored[2] then return 1 end
  redis.call('ZADD', keys[2], 'NX', now, id)
  redis.call('ZADD', keys[3], wake, id)
  redis.call('HSET', keys[1], 'held', 1)
  redis.call('PEXPIRE', keys[1], ttl)
  return 0
end
