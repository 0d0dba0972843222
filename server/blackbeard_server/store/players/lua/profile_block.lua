-- Blocks `other` unless `most` are blocked already, or else unblocks them, for a token of that
-- `generation`. Returns nil if that is refused. The ids share a field, which halves their size.
local function one(keys, id, now, generation, other, most)
  local profile, blocks = read(keys), {}
  if refuses(profile, generation, now) then return nil end
  for blocked in string.gmatch(profile.blocks or '', '%S+') do
    if blocked ~= other then blocks[#blocks + 1] = blocked end
  end
  if most and #blocks < most then blocks[#blocks + 1] = other end
  if #blocks > 0 then
    redis.call('HSET', keys[1], 'blocks', table.concat(blocks, ' '))
  else
    redis.call('HDEL', keys[1], 'blocks')
  end
  return keep(keys, id, now)
end
