-- keys[4]: the recovery codes. keys[5]: the erasures to be completed. The rest are deleted.
-- Leaves only what keeps old tokens void and a ban in force, and queues the rest for `due`.
-- What it returns also has the alias that it deleted.
local function one(keys, id, now, lobby, due)
  local profile = read(keys)
  unrank(keys, profile, id)
  if profile.recovery then redis.call('HDEL', keys[4], profile.recovery) end
  redis.call('DEL', keys[1], unpack(keys, 6))
  local generation = void_tokens(keys, profile, now)
  redis.call('HSET', keys[1], 'erased', generation, 'erased_at', now, 'erased_from', lobby)
  -- Void now, and kept only until their entries have been deleted.
  if profile.links then redis.call('HSET', keys[1], 'links', profile.links) end
  if profile.banned_until then redis.call('HSET', keys[1], 'banned_until', profile.banned_until) end
  redis.call('ZADD', keys[5], due, table.concat({ id, generation, lobby }, ':'))
  announce(keys, id, now)
  local left = keep(keys, id, now)
  return profile.alias and { 'alias', profile.alias, unpack(left) } or left
end
