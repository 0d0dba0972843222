-- keys[4]: the recovery codes.
-- Makes a guest a lobby's user, for a token of that `generation`. Returns nil if that is refused.
local function one(keys, id, now, generation, who)
  local profile = read(keys)
  if refuses(profile, generation, now) then return nil end
  unrank(keys, profile, id)
  if profile.recovery then redis.call('HDEL', keys[4], profile.recovery) end
  redis.call('HDEL', keys[1], 'recovery')
  create(keys, profile, who, now)
  redis.call('HSET', keys[1], unpack(who))
  local adopted = void_tokens(keys, profile, now)
  -- Unlike a sign-out, this leaves them their devices.
  if profile.devices == (profile.generation or '0') then
    redis.call('HSET', keys[1], 'devices', adopted)
  end
  announce(keys, id, now)
  return keep(keys, id, now)
end
