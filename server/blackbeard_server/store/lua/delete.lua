-- Deletes a table, its wake-up and its `entry` in the lists named in `unlist`.
local function one(prefix, key, id, entry, unlist)
  redis.call('DEL', key)
  redis.call('ZREM', prefix .. 'wakes', id)
  for _, name in ipairs(unlist) do redis.call('ZREM', prefix .. 'list:' .. name, entry) end
end
