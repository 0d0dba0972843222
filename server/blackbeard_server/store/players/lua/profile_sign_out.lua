-- Voids the player's tokens, for one of that `generation`. Returns nil if that is refused.
local function one(keys, id, now, generation)
  if refuses(read(keys), generation, now) then return nil end
  redis.call('HSET', keys[1], 'generation', generation + 1)
  announce(keys, id, now)
  return keep(keys, id, now)
end
