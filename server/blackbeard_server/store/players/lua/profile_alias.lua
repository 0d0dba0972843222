-- keys[4] onwards: the lists of a lobby's user's tables.
-- Points a user who has had no seat at a guest, if their alias is still `expected`, and voids the
-- tokens that name the user. Returns 1, or nil if that is refused.
local function one(keys, id, now, expected, guest)
  local profile = read(keys)
  if profile.alias == guest then return 1 end
  if (profile.alias or false) ~= expected then return nil end
  if redis.call('EXISTS', unpack(keys, 4)) > 0 then return nil end
  redis.call('HDEL', keys[1], 'name', 'avatar', 'lobby', 'external_id', 'created_at')
  redis.call('HSET', keys[1], 'alias', guest)
  void_tokens(keys, profile, now)
  announce(keys, id, now)
  keep(keys, id, now)
  return 1
end
