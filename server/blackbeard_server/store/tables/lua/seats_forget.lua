-- keys: a table; the index of seats. Removes that member if the table is gone.
local function one(keys, member)
  if redis.call('EXISTS', keys[1]) == 0 then redis.call('ZREM', keys[2], member) end
end
