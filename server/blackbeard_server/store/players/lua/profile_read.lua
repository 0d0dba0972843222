-- Returns a profile's fields and values.
local function one(keys)
  return redis.call('HGETALL', keys[1])
end
