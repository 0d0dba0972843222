-- Blocks `other` unless `most` are blocked already, or else unblocks them, for a token of that
-- `generation`. Returns nil if that is refused.
local function one(keys, id, now, generation, other, most)
  local profile, blocks = read(keys), 0
  if refuses(profile, generation, now) then return nil end
  for field in pairs(profile) do
    if string.find(field, '^block:') then blocks = blocks + 1 end
  end
  if not most then
    redis.call('HDEL', keys[1], 'block:' .. other)
  elseif blocks < most then
    redis.call('HSET', keys[1], 'block:' .. other, '')
  end
  return keep(keys, id, now)
end
