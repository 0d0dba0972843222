-- What the scripts that change a profile share. keys[1] is the profile, and keys[2] its
-- partition's part of the leaderboards. Each script returns the profile as it leaves it.
-- RANKED_AFTER, RANKED_MS, TOP and FIRST_TIME come from `profile_script` in profiles.py.
local YEAR, DAY = 365 * 86400000, 86400000

local function read(keys)
  local flat, profile = redis.call('HGETALL', keys[1]), {}
  for i = 1, #flat, 2 do profile[flat[i]] = flat[i + 1] end
  return profile, flat
end

local function number(field) return tonumber(field) or 0 end

-- Why a token of that generation may not act, or false.
local function refuses(profile, generation, now)
  if number(profile.banned_until) > now then return 'banned' end
  return generation < number(profile.generation) and 'void'
end

-- How often the generation has been raised. An erasure by release 1.1 deletes the count.
local function voids_of(profile)
  local generation = number(profile.generation)
  return tonumber(profile.voids) or (generation < FIRST_TIME and generation or 1)
end

-- Voids every token so far, and gives the new generation. That is the time, so that it is also
-- above any that was given out after a backup which has since been restored.
local function void_tokens(keys, profile, now)
  local generation = math.max(number(profile.generation) + 1, now)
  redis.call('HSET', keys[1], 'generation', generation, 'voids', voids_of(profile) + 1)
  return generation
end

-- Sorts by leaderboard, and then best first.
local function standing(profile, id)
  return string.format('%s:%05d:%s', profile.lobby or '', TOP - profile.rating, id)
end

-- Comes before any change to what `standing` is made of.
local function unrank(keys, profile, id)
  if profile.rating then redis.call('ZREM', keys[2], standing(profile, id)) end
end

-- `who` is the name, and for a lobby's user the lobby and its id for them, as fields and values.
local function create(keys, profile, who, now)
  if not profile.name then redis.call('HSET', keys[1], 'created_at', now, unpack(who)) end
end

-- keys[3] lists the players whose open sockets every node must check.
local function announce(keys, id, now)
  redis.call('ZREMRANGEBYSCORE', keys[3], '-inf', now - DAY)
  -- A node that stood still sends an old time, which the others have already looked past.
  redis.call('ZADD', keys[3], math.max(now, redis.call('TIME')[1] * 1000), id)
  redis.call('PEXPIRE', keys[3], DAY)
end

-- `links` is a generation, and then a provider and a digest for each identity that it linked.
local function is_linked(profile)
  return tonumber(string.match(profile.links or '', '^%d+')) == number(profile.generation)
end

-- Notes a rated game that ended at `time`. `rated` has each player's newest.
local function note_rated(keys, rated, profile, id, time)
  time = math.max(number(profile.rated_at), time)
  redis.call('HSET', keys[1], 'rated_at', time)
  redis.call('ZADD', rated, time, id)
  return time
end

-- Comes last. The profile lasts a year, or three if linked, from now or from the end of its ban.
local function keep(keys, id, now)
  local profile, flat = read(keys)
  local ban = math.max(0, number(profile.banned_until) - now)
  redis.call('PEXPIRE', keys[1], (is_linked(profile) and 3 or 1) * YEAR + ban)
  local lapsed = profile.rated_at and profile.rated_at + RANKED_MS <= now
  if ban == 0 and not lapsed and number(profile.rated_games) >= RANKED_AFTER then
    redis.call('ZADD', keys[2], 0, standing(profile, id))
  end
  return flat
end
