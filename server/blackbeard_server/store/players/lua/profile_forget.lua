-- keys: a profile, the leaderboards and the recovery codes.
-- Removes the leaderboard `entry` or the code's `digest` of a profile that has expired.
local function one(keys, id, entry, digest)
  local profile = read(keys)
  if entry and not (profile.rating and standing(profile, id) == entry) then
    redis.call('ZREM', keys[2], entry)
  end
  if digest and profile.recovery ~= digest then redis.call('HDEL', keys[3], digest) end
end
