-- keys[4], keys[5]: a lobby's user's history, and their unended tables.
-- Points a user who has had no seat at a guest, if their alias is still `expected`, and voids the
-- tokens that name the user. Returns 1, or nil if that is refused.
local function one(keys, id, now, expected, guest)
  local profile = read(keys)
  if profile.alias == guest then return 1 end
  if (profile.alias or false) ~= expected or redis.call('EXISTS', keys[4], keys[5]) > 0 then return nil end
  redis.call('HDEL', keys[1], 'name', 'lobby', 'external_id', 'created_at')
  redis.call('HSET', keys[1], 'alias', guest, 'generation', number(profile.generation) + 1)
  announce(keys, id, now)
  keep(keys, id, now)
  return 1
end
