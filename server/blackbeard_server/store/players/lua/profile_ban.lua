-- Bans the player until then, or else ends their ban. If `void`, their tokens are void for good.
local function one(keys, id, now, banned_until, void)
  unrank(keys, read(keys), id)
  if banned_until then
    redis.call('HSET', keys[1], 'banned_until', banned_until)
    if void then void_tokens(keys, read(keys), now) end
    announce(keys, id, now)
  else
    redis.call('HDEL', keys[1], 'banned_until')
  end
  return keep(keys, id, now)
end
