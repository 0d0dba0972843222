-- Deletes a table. keys: the table; the wake-ups; then the lists that hold its `entry`.
local function one(keys, id, entry)
  redis.call('DEL', keys[1])
  redis.call('ZREM', keys[2], id)
  for i = 3, #keys do redis.call('ZREM', keys[i], entry) end
end
