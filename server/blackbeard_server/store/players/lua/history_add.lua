-- keys[3]: the history.
-- Counts an ended table for a player, unless the history shows it counted: lists `entry`, adds
-- `sums` to the profile's fields, and moves the rating by `change` if one is given.
local function one(keys, id, now, generation, who, entry, created_at, most, sums, change, start,
                   deviation)
  local profile, history = read(keys), keys[3]
  if generation < number(profile.erased) then return end

  -- After a failover a table can end a second time, so any ending since its creation counts.
  local place, before = 0, nil
  for index = 0, most - 1 do
    local other = redis.call('LINDEX', history, index)
    if not other then break end
    if ended_at(other) >= created_at and table_in(other) == table_in(entry) then return end
    if is_older(entry, other) then place = index + 1 else before = before or other end
    if before and ended_at(other) < created_at then break end
  end
  -- It is too old to be listed, so it may have been counted and pushed out since.
  if place >= most then return end

  if before then
    redis.call('LINSERT', history, 'BEFORE', before, entry)
  else
    redis.call('RPUSH', history, entry)
  end
  redis.call('LTRIM', history, 0, most - 1)
  while ended_at(redis.call('LINDEX', history, -1) or string.format('%d', now)) < now - YEAR do
    redis.call('RPOP', history)
  end
  redis.call('PEXPIRE', history, YEAR)

  create(keys, profile, who, now)
  for field, more in pairs(sums) do redis.call('HINCRBY', keys[1], field, more) end
  if change then
    unrank(keys, profile, id)
    redis.call('HSET', keys[1], 'rating', (profile.rating or start) + change, 'deviation', deviation)
    redis.call('HINCRBY', keys[1], 'rated_games', 1)
  end
  keep(keys, id, now)
end
