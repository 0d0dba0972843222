-- Replaces a table's sheet with one that has got further. A sheet begins with three digits that
-- say how far, and are odd once its table has ended. Only a `late` one may follow the freeze.
-- The last table to end wakes the tournament, if it `awaits` them.
-- Returns how many tables have yet to end; or -1 if the tournament is frozen, or is gone.
local function one(keys, id, now, table_id, sheet, awaits, late)
  local key = keys[1]
  if redis.call('EXISTS', key) == 0 or (count(key, 'frozen') == 1 and not late) then return -1 end
  local number = redis.call('HGET', key, 'table:' .. table_id)
  local stored = number and redis.call('HGET', key, 'sheets:' .. number)
  if stored and stored ~= sheet then
    local was, is = tonumber(stored:sub(1, 3)), tonumber(sheet:sub(1, 3))
    -- After a failover a table can play a deal anew, so one that has got as far has the last word.
    if is >= was and is % 2 >= was % 2 then
      redis.call('HSET', key, 'sheets:' .. number, sheet)
      changed(keys, id, now)
      if is % 2 > was % 2 and redis.call('HINCRBY', key, 'unended', -1) <= 0 and awaits then
        redis.call('ZADD', keys[2], 'LT', now, id)
      end
    end
  end
  return math.max(count(key, 'unended'), 0)
end
