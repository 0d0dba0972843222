-- Deletes a table. keys: the table; the wake-ups; the index that holds its `seats`; then the lists
-- that hold its `entry`.
-- A key may have given its id to a newer table while the node stood still, so `created_at` is checked.
local function one(keys, id, entry, seats, created_at)
  local state = redis.call('HGET', keys[1], 'state')
  if state and cjson.decode(state)[2].created_at ~= created_at then return end
  redis.call('DEL', keys[1])
  redis.call('ZREM', keys[2], id)
  for _, seat in ipairs(seats) do redis.call('ZREM', keys[3], seat) end
  for i = 4, #keys do redis.call('ZREM', keys[i], entry) end
end
