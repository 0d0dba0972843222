-- keys[3]: the player's unended tables. keys[4]: the bans, which release 1.1 does not list.
-- Renews the profile for a token of that `generation`, or without one on its lobby's word.
-- A missing profile is created if that is `needed`, or the player sits at a table.
-- With `rename`, that becomes the name, and `avatar` the avatar.
-- Returns why that is refused, or nil; and the profile.
local function one(keys, id, now, generation, who, rename, avatar, needed)
  local profile, flat = read(keys)
  local refusal = refuses(profile, generation or math.huge, now)
  if refusal == 'banned' then redis.call('ZADD', keys[4], profile.banned_until, id) end
  if refusal then return { refusal, flat } end
  if not (profile.name or needed) and redis.call('EXISTS', keys[3]) == 0 then
    return { false, #flat > 0 and keep(keys, id, now) or flat }
  end
  create(keys, profile, who, now)
  if rename and profile.name ~= rename then redis.call('HSET', keys[1], 'name', rename) end
  if rename and (profile.avatar or false) ~= avatar then
    redis.call('HDEL', keys[1], 'avatar')
    if avatar then redis.call('HSET', keys[1], 'avatar', avatar) end
  end
  -- A restored backup may be older than the token.
  if generation and generation > number(profile.generation) then
    redis.call('HSET', keys[1], 'generation', generation, 'voids', voids_of(profile) + 1)
  end
  return { false, keep(keys, id, now) }
end
