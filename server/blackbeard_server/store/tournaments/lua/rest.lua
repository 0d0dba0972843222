-- Sets the next wake-up, which was worked out from that `revision` and so many `changes`.
local function one(keys, id, now, revision, changes, wake)
  local stored = redis.call('HGET', keys[1], 'revision')
  if not stored then return redis.call('ZREM', keys[2], id) end
  if stored ~= revision then return end
  if count(keys[1], 'changes') ~= changes then wake = math.min(wake, next_ranking(keys[1], now)) end
  redis.call('ZADD', keys[2], wake, id)
end
