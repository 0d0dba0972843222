-- keys: a player's tables; those that they have left, scored by when.
-- Moves `id` from the first to the second, unless it was added anew after `left_at`.
-- Keeps the newest `most` of those left, and returns the others.
local function one(keys, id, left_at, most, ttl)
  local added = redis.call('ZSCORE', keys[1], id)
  if added and tonumber(added) <= left_at then redis.call('ZREM', keys[1], id) end
  redis.call('ZADD', keys[2], left_at, id)
  redis.call('PEXPIRE', keys[2], ttl)
  local oldest = redis.call('ZRANGE', keys[2], 0, -most - 1)
  for _, old in ipairs(oldest) do redis.call('ZREM', keys[2], old) end
  return oldest
end
