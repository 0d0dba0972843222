-- keys: a queue. Returns its length.
local function one(keys)
  return { redis.call('ZCARD', keys[1]) }
end
