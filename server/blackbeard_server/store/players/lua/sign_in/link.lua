-- Links an identity's `digest` for a provider of that `name`, unless the provider has another, for
-- a token of that `generation`. Returns nil if that is refused.
local function one(keys, id, now, generation, name, digest)
  local profile = read(keys)
  if refuses(profile, generation, now) then return nil end
  local links = is_linked(profile) and profile.links or profile.generation or '0'
  if not string.find(links, ' ' .. name .. ':', 1, true) then
    redis.call('HSET', keys[1], 'links', links .. ' ' .. name .. ':' .. digest)
  end
  return keep(keys, id, now)
end
