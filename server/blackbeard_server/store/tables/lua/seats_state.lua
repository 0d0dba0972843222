-- keys: the state of the index of seats, which is `whole` or else names the node that fills it.
-- If that is `expected` ('' for none), it becomes `following`, for `ttl`. Returns 1 if it did.
local function one(keys, expected, following, ttl)
  if (redis.call('GET', keys[1]) or '') ~= expected then return 0 end
  redis.call('SET', keys[1], following, 'PX', ttl)
  return 1
end
