-- keys: a player's tournaments, each scored by when it was added: negative until it is known to be
-- over. Marks those in `over`, and keeps the newest `kept` such. Then adds `add`, if that is given,
-- unless `most` are not over. Returns 0 if there was no room.
local function one(keys, now, ttl, over, kept, add, most)
  local key = keys[1]
  for _, id in ipairs(over) do
    local added = redis.call('ZSCORE', key, id)
    if added then redis.call('ZADD', key, math.abs(added), id) end
  end
  local oldest = redis.call('ZRANGE', key, '+inf', 0, 'BYSCORE', 'REV', 'LIMIT', kept, -1)
  for _, id in ipairs(oldest) do redis.call('ZREM', key, id) end
  if add and not redis.call('ZSCORE', key, add) then
    if #redis.call('ZRANGE', key, '-inf', 0, 'BYSCORE') >= most then return 0 end
    redis.call('ZADD', key, -now, add)
  end
  redis.call('PEXPIRE', key, ttl)
  return 1
end
