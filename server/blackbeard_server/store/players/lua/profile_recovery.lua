-- keys[3]: the recovery codes, as a digest and its player.
-- Replaces the player's code, for a token of that `generation`. Returns nil if that is refused.
local function one(keys, id, now, generation, digest)
  local profile = read(keys)
  if refuses(profile, generation, now) then return nil end
  if profile.recovery then redis.call('HDEL', keys[3], profile.recovery) end
  redis.call('HSET', keys[3], digest, id)
  redis.call('HSET', keys[1], 'recovery', digest)
  return keep(keys, id, now)
end
