-- keys: a queue. Makes `member` due at `now`, unless it is there already.
local function one(keys, member, now)
  redis.call('ZADD', keys[1], 'NX', now, member)
end
