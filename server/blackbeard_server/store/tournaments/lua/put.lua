-- keys: a tournament. Sets `field`, unless the tournament is gone.
local function one(keys, field, value)
  if redis.call('EXISTS', keys[1]) == 1 then redis.call('HSET', keys[1], field, value) end
end
