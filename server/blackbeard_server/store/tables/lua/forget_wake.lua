-- Removes the wake-up of a table that is gone. keys: the table; the wake-ups.
local function one(keys, id)
  if redis.call('EXISTS', keys[1]) == 0 then redis.call('ZREM', keys[2], id) end
end
