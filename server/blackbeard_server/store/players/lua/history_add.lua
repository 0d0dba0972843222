-- keys[3]: the history. keys[4]: when each player's newest rated game ended.
-- Counts an ended table for a player, unless the history shows it counted: lists `entry`, adds
-- `sums` to the profile's fields, and moves the rating by `change` if one is given.
-- `start`, `base` and `change` each have points and a deviation. `start` is a newcomer's rating.
-- If `base` is given and the rating is another, it changes nothing and returns that.
local function one(keys, id, now, generation, who, entry, created_at, most, sums, start, base,
                   change)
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

  local rating, deviation = profile.rating or start[1], profile.deviation or start[2]
  if base and (tonumber(rating) ~= base[1] or tonumber(deviation) ~= base[2]) then
    return { tostring(rating), tostring(deviation) }
  end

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
  for field, more in pairs(sums) do
    -- Kept as a difference from `wins`, so that a game which release 1.1 counts adds to both.
    if field == 'final_wins' then field, more = 'wins_gained', more - sums.wins end
    if more ~= 0 then redis.call('HINCRBY', keys[1], field, more) end
  end
  if change then
    unrank(keys, profile, id)
    redis.call('HSET', keys[1], 'rating', rating + change[1], 'deviation', change[2])
    redis.call('HINCRBY', keys[1], 'rated_games', 1)
    note_rated(keys, keys[4], profile, id, ended_at(entry))
  end
  keep(keys, id, now)
end
