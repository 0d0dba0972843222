-- keys: the wake-ups. Returns up to `most` tables whose wake-up came before `late`, and postpones
-- them to `again`. They are not popped, so a node that dies before it acts loses nothing.
local function one(keys, late, again, most)
  local due = redis.call('ZRANGE', keys[1], '-inf', late, 'BYSCORE', 'LIMIT', 0, most)
  for _, id in ipairs(due) do redis.call('ZADD', keys[1], again, id) end
  return due
end
