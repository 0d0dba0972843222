-- keys: a draft's lines and its places; the standings' own; the tournament.
-- Puts the draft in their place, if it has all its `size` lines and is of a later change.
local function one(keys, changes, size, ttl)
  local later = changes > tonumber(redis.call('HGET', keys[4], '') or -1)
  if later and redis.call('ZCARD', keys[1]) == size and redis.call('EXISTS', keys[5]) == 1 then
    redis.call('HSET', keys[2], '', changes)
    for i = 1, 2 do
      redis.call('UNLINK', keys[i + 2])
      if redis.call('PEXPIRE', keys[i], ttl) == 1 then redis.call('RENAME', keys[i], keys[i + 2]) end
    end
  end
  redis.call('UNLINK', keys[1], keys[2])
end
