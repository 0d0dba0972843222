-- keys: sorted sets. Returns the size of each, all at one moment.
local function one(keys)
  local sizes = {}
  for i, key in ipairs(keys) do sizes[i] = redis.call('ZCARD', key) end
  return sizes
end
