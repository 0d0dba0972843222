-- keys[3]: the player's voided games, by when each was voided. keys[4]: when each player's newest
-- rated game ended, which without this one is `rated_at`.
-- Takes `sums` off the profile's fields, and `change` off its rating, once for each `game`.
local function one(keys, id, now, generation, game, ended_at, sums, change, rated_at)
  local profile = read(keys)
  if not profile.name or generation < number(profile.erased) then return end
  -- The profile that counted it has lapsed, and this is a new one.
  if number(profile.created_at) > ended_at + YEAR then return end
  if redis.call('ZADD', keys[3], 'NX', now, game) == 0 then return end
  redis.call('ZREMRANGEBYSCORE', keys[3], '-inf', now - YEAR)
  redis.call('PEXPIRE', keys[3], YEAR)

  for field, less in pairs(sums) do
    if field == 'final_wins' then field, less = 'wins_gained', less - sums.wins end
    if less ~= 0 then redis.call('HINCRBY', keys[1], field, -less) end
  end
  if change and profile.rating then
    unrank(keys, profile, id)
    if number(profile.rated_at) > ended_at then rated_at = profile.rated_at end
    redis.call('HSET', keys[1], 'rating', profile.rating - change, 'rated_at', rated_at)
    redis.call('ZADD', keys[4], rated_at, id)
    if redis.call('HINCRBY', keys[1], 'rated_games', -1) <= 0 then
      redis.call('HDEL', keys[1], 'rated_games', 'rating', 'deviation')
    end
  end
  keep(keys, id, now)
end
