-- Deletes a tournament, unless it has had other than so many `changes`.
-- keys: after the first two, its lines and its places, and the lists that hold it as `listed`.
local function one(keys, id, changes, listed)
  if count(keys[1], 'changes') ~= changes then return end
  redis.call('UNLINK', keys[1], keys[3], keys[4])
  redis.call('ZREM', keys[2], id)
  for i = 5, #keys do redis.call('ZREM', keys[i], listed) end
end
