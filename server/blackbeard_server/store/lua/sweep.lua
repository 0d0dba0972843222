-- Returns up to `most` tables whose wake-up came before `late`, and postpones them to `again`.
-- They are not popped, so a node that dies before it acts loses nothing.
local function one(prefix, key, late, again, most)
  local due = {}
  for _, id in ipairs(redis.call('ZRANGE', key, '-inf', late, 'BYSCORE', 'LIMIT', 0, most)) do
    if redis.call('EXISTS', prefix .. 'table:' .. id) == 1 then
      redis.call('ZADD', key, again, id)
      due[#due + 1] = id
    else
      redis.call('ZREM', key, id)
    end
  end
  return due
end
