-- Stores a tournament's next state, if its revision is still `expected` ('' for a new one).
-- keys: after the first two, the lists that it leaves, which number `leaving`, and those it joins.
-- With it come `entries`, each a player and an entry, and `sheets`, each a table, its sheet and the
-- players whose seat it now is. Once `frozen`, it takes no more results.
-- Returns 1, or 0 if another change came first.
local function one(keys, id, expected, revision, state, wake, listed, leaving, frozen, entries,
                   sheets)
  local key = keys[1]
  if (redis.call('HGET', key, 'revision') or '') ~= expected then return 0 end
  redis.call('ZADD', keys[2], wake, id)
  for i = 3, 2 + leaving do redis.call('ZREM', keys[i], listed) end
  for i = 3 + leaving, #keys do redis.call('ZADD', keys[i], 0, listed) end
  for _, each in ipairs(entries) do append(key, 'entries', 'player:' .. each[1], each[2]) end
  redis.call('HINCRBY', key, 'entrants', #entries)
  for _, each in ipairs(sheets) do
    add_sheet(key, each[1], each[2])
    for _, player in ipairs(each[3]) do redis.call('HSET', key, 'seat:' .. player, each[1]) end
  end
  if frozen and redis.call('HSETNX', key, 'frozen', 1) == 1 then
    redis.call('HINCRBY', key, 'changes', 1)
  end
  redis.call('HSET', key, 'revision', revision, 'state', state)
  return 1
end
