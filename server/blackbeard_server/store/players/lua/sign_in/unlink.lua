-- Takes an identity's `digest` out of a profile. With `void`, only if the link no longer counts.
local function one(keys, id, now, digest, void)
  local profile = read(keys)
  if not profile.links or (void and is_linked(profile)) then return end
  local links = string.gsub(profile.links, ' [^ :]+:' .. digest, '')
  if string.find(links, ' ') then
    redis.call('HSET', keys[1], 'links', links)
  else
    redis.call('HDEL', keys[1], 'links')
  end
  keep(keys, id, now)
end
