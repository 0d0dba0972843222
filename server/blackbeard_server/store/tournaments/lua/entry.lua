-- Replaces a player's entry, if it is still `before` (false for none) and the tournament is still
-- at `revision`. `gain` is added to the entrants, of whom there may be `most`. With `table_id`, the
-- player's own `sheet` is added, unless it is there. Returns 'stored', 'conflict' or 'full'.
local function one(keys, id, now, revision, player, before, after, gain, most, table_id, sheet)
  local key = keys[1]
  local number = redis.call('HGET', key, 'player:' .. player)
  local stored = number and redis.call('HGET', key, 'entries:' .. number)
  if redis.call('HGET', key, 'revision') ~= revision or stored ~= before then return 'conflict' end
  -- Those who withdrew are kept too, so they are bounded too.
  local crowded = not number and count(key, 'entries') >= 2 * most
  if gain > 0 and (crowded or count(key, 'entrants') >= most) then return 'full' end
  if number then
    redis.call('HSET', key, 'entries:' .. number, after)
  else
    append(key, 'entries', 'player:' .. player, after)
  end
  if table_id then add_sheet(key, table_id, sheet) end
  if gain ~= 0 then
    redis.call('HINCRBY', key, 'entrants', gain)
    changed(keys, id, now)
  end
  return 'stored'
end
