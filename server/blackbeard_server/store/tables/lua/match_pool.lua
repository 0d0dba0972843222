-- The quick-match tables of one size that are waiting. It is a hint: the tables are the truth.
-- keys: `entries`, each table's entry by its id; `offers`, the ids by when each may next be given
-- out; `claims`, the table that each player is on the way to; `traffic`, the tables filled lately.
-- An entry has `closes`; `seated` and their mean `rating`, as of the table's `seq`; and `coming`,
-- the `rating` of each player on the way and the time `at` which they were sent. One that a host
-- has `offered` is served first, since its people cannot be moved to another.
local TTL, RECENT = 30000, 15000
-- So many tables are kept open that each should fill in FILL ms. The gap in rating to a table
-- counts for less as it waits, and for nothing after PATIENCE ms. Within CLOSE, any table will do.
local MOST_OPEN, FILL, PATIENCE, CLOSE = 32, 3000, 9000, 20
-- A place is kept this long for someone on the way, and a full table that has not started, as it
-- may lose someone, is tried this often.
local HOLD = 2000

local function read(keys, id)
  local packed = redis.call('HGET', keys[1], id)
  return packed and cmsgpack.unpack(packed)
end

-- How many places are taken, and the mean rating of those who take them.
local function company(entry, now)
  local count, sum = #entry.seated, #entry.seated * entry.rating
  for _, one in pairs(entry.coming) do
    if now < one.at + HOLD then count, sum = count + 1, sum + one.rating end
  end
  return count, count > 0 and sum / count
end

local function write(keys, id, entry, seats, now)
  redis.call('HSET', keys[1], id, cmsgpack.pack(entry))
  redis.call('ZADD', keys[2], company(entry, now) < seats and 0 or now + HOLD, id)
  redis.call('PEXPIRE', keys[1], TTL)
  redis.call('PEXPIRE', keys[2], TTL)
end

local function unclaim(keys, id, player)
  if redis.call('HGET', keys[3], player) == id then redis.call('HDEL', keys[3], player) end
end

local function remove(keys, id, entry)
  for player in pairs(entry and entry.coming or {}) do unclaim(keys, id, player) end
  redis.call('HDEL', keys[1], id)
  redis.call('ZREM', keys[2], id)
end

-- About how many tables people have filled in the last RECENT ms. Asking and leaving adds nothing.
local function filled(keys, now)
  local last = redis.call('HMGET', keys[4], 'count', 'at')
  return (last[1] or 0) * math.exp(-math.max(now - (last[2] or now), 0) / RECENT)
end

-- The open table that suits a rating best, or nil if a new one would be better.
local function choose(keys, seats, now, wait, rating, avoid)
  local wanted = math.floor(filled(keys, now) * seats / RECENT * FILL / (seats - 1))
  local open, best, chosen, least = 0, nil, nil, math.huge
  local offers = redis.call('ZRANGE', keys[2], 0, now, 'BYSCORE', 'LIMIT', 0, 2 * MOST_OPEN)
  for _, id in ipairs(offers) do
    local entry = read(keys, id)
    if not entry or entry.closes <= now then
      remove(keys, id, entry)
    elseif not avoid[id] then
      open = open + 1
      local _, theirs = company(entry, now)
      local patience = math.max(1 - (now + wait - entry.closes) / PATIENCE, 0)
      local gap = wanted > 1 and theirs and math.abs(theirs - rating) * patience or 0
      if entry.offered then gap = -1 end
      if gap < least or (gap == least and entry.closes < chosen.closes) then
        best, chosen, least = id, entry, gap
      end
    end
  end
  if open >= math.min(wanted, MOST_OPEN) or least <= CLOSE then return best, chosen end
end

local function new_entry(closes)
  return { closes = closes, seq = -1, seated = {}, rating = 0, coming = {} }
end

local actions = {}

-- Sends a player to a table that is not in `avoid`: `fresh`, if it is to be a new one.
-- Returns its id, and then who is at it or on the way.
function actions.claim(keys, seats, now, player, wait, rating, avoid, fresh)
  local id = redis.call('HGET', keys[3], player)
  local entry = id and not avoid[id] and read(keys, id)
  if not entry then
    id, entry = choose(keys, seats, now, wait, rating, avoid)
    if not id then id, entry = fresh, new_entry(now + wait) end
    entry.coming[player] = { rating = rating, at = now }
    write(keys, id, entry, seats, now)
    redis.call('HSET', keys[3], player, id)
    redis.call('PEXPIRE', keys[3], TTL)
  end
  local found = { id, unpack(entry.seated) }
  for other in pairs(entry.coming) do found[#found + 1] = other end
  return found
end

-- Ends a player's claim. `seen` is how they found the table, or false if it is not open yet.
-- With `offered`, the table is entered if the pool lacks it.
function actions.report(keys, seats, now, player, id, seen, offered)
  local entry = read(keys, id) or (offered and new_entry(0))
  unclaim(keys, id, player)
  if not entry then return end
  entry.coming[player], entry.offered = nil, entry.offered or offered or nil
  if seen and seen.seq > entry.seq then
    for field, value in pairs(seen) do entry[field] = value end
  end
  for _, other in ipairs(entry.seated) do
    if entry.coming[other] then entry.coming[other].at = 0 end
  end
  if #entry.seated > 0 or next(entry.coming) then
    write(keys, id, entry, seats, now)
  else
    remove(keys, id, entry)
  end
end

-- Ends a player's claim to a table that takes nobody more. `full` says that people filled it.
function actions.close(keys, _, now, player, id, full)
  local entry = read(keys, id)
  unclaim(keys, id, player)
  remove(keys, id, entry)
  if entry and full then
    redis.call('HSET', keys[4], 'count', filled(keys, now) + 1, 'at', now)
    redis.call('PEXPIRE', keys[4], TTL)
  end
end

local function one(keys, action, ...) return actions[action](keys, ...) end
