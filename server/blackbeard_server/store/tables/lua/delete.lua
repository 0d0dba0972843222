-- Deletes a table. keys: the table; the wake-ups; the index that holds its `seats`; then the lists
-- that hold its `entry`.
local function one(keys, id, entry, seats)
  redis.call('DEL', keys[1])
  redis.call('ZREM', keys[2], id)
  for _, seat in ipairs(seats) do redis.call('ZREM', keys[3], seat) end
  for i = 4, #keys do redis.call('ZREM', keys[i], entry) end
end
