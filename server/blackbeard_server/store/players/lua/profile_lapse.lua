-- keys[3]: when each player's newest rated game ended.
-- Takes the player off the leaderboard, unless that is recent. Their history says it is `time`.
local function one(keys, id, now, time)
  local profile = read(keys)
  if profile.rating and note_rated(keys, keys[3], profile, id, time) + RANKED_MS > now then return end
  unrank(keys, profile, id)
  redis.call('ZREM', keys[3], id)
end
