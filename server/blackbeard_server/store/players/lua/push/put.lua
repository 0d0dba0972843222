-- Stores a device in place of any with that id or `address`, for a token of that `generation`.
-- If there are `most` others, the oldest goes. Returns 1, or nil if that is refused.
local function one(keys, now, generation, device, address, json, most)
  local profile = read(keys)
  if not profile.name or refuses(profile, generation, now) then return nil end
  local flat, others, oldest, oldest_at = devices(keys, profile), 0, nil, math.huge
  for i = 1, #flat, 2 do
    local at, digest = string.match(flat[i + 1], '^(%d+) (%x+)')
    at = tonumber(at)
    now = math.max(now, at + 1)
    if flat[i] == device or digest == address then
      redis.call('HDEL', keys[3], flat[i])
    else
      others = others + 1
      if at < oldest_at then oldest, oldest_at = flat[i], at end
    end
  end
  if others >= most then redis.call('HDEL', keys[3], oldest) end
  redis.call('HSET', keys[3], device, string.format('%d %s ', now, address) .. json)
  redis.call('PEXPIRE', keys[3], YEAR)
  redis.call('HSET', keys[1], 'devices', profile.generation or '0')
  return 1
end
