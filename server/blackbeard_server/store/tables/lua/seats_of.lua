-- keys: the index of seats. Returns the player's members.
local function one(keys, player)
  return redis.call('ZRANGE', keys[1], '[' .. player .. ':', '(' .. player .. ';', 'BYLEX')
end
