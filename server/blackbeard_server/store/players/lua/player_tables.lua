-- A player's tables, each scored by when it was added. Adds `add` if given, drops those in `drop`
-- that were added by `added_by`, and returns the rest.
local function one(keys, now, ttl, drop, added_by, add)
  local key = keys[1]
  if add then redis.call('ZADD', key, now, add) end
  for _, id in ipairs(drop) do
    local added = redis.call('ZSCORE', key, id)
    if added and tonumber(added) <= added_by then redis.call('ZREM', key, id) end
  end
  redis.call('PEXPIRE', key, ttl)
  return redis.call('ZRANGE', key, 0, -1)
end
