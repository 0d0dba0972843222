-- keys[4]: the bans, scored by their ends.
-- Bans the player until then, or else ends their ban. If `void`, their tokens are void for good.
local function one(keys, id, now, banned_until, void)
  unrank(keys, read(keys), id)
  if banned_until then
    redis.call('HSET', keys[1], 'banned_until', banned_until)
    redis.call('ZADD', keys[4], banned_until, id)
    if void then void_tokens(keys, read(keys), now) end
    announce(keys, id, now)
  else
    redis.call('HDEL', keys[1], 'banned_until')
    redis.call('ZREM', keys[4], id)
  end
  redis.call('ZREMRANGEBYSCORE', keys[4], '-inf', now)
  return keep(keys, id, now)
end
