-- One bounded step in erasing a player from a feed, which is nothing if the feed does not name them.
-- A stream's entries cannot be changed, so a pass copies it with the same cursors, and then puts the
-- copy in its place. Any node may take the next step, and one pass serves all who were waiting.
-- KEYS[6] to KEYS[9]: the ids that wait for a pass, the ids of this pass, its progress, the copy.
-- ARGV[5]: the player's id. ARGV[6]: how many entries a step reads. Then pairs of a notice and its
-- replacement, which the caller makes, since cjson would not give a notice back as it was.
-- Returns nil once the player is erased. Else the ids of this pass, and the notices to replace.
local waiting, erasing, progress, copy = KEYS[6], KEYS[7], KEYS[8], KEYS[9]
local player, most = ARGV[5], tonumber(ARGV[6])

local function entries_after(cursor)
  return redis.call('XRANGE', feed, cursor and '(' .. cursor or '-', '+', 'COUNT', most)
end

local function names_any(text, ids)
  for _, id in ipairs(ids) do
    if string.find(text, id, 1, true) then -- Most are spared the decoding.
      for _, named in ipairs(named_in(text)) do
        if named == id then return true end
      end
    end
  end
  return false
end

local function finish(ids, mixed)
  if redis.call('EXISTS', copy) == 1 then
    redis.call('XTRIM', copy, 'MINID', oldest)
    redis.call('UNLINK', feed)
    redis.call('RENAME', copy, feed)
    redis.call('PEXPIRE', feed, ttl)
  end
  redis.call('UNLINK', erasing, progress)
  if mixed then return end
  for _, id in ipairs(ids) do redis.call('ZREM', people, id) end
end

local function step(ids)
  local after, copying, own = unpack(redis.call('HMGET', progress, 'after', 'copying', 'own'))
  -- Release 1.1 shares these passes but knows fewer fields, so one that it had a part in is repeated.
  local mixed = copying and own ~= after
  local entries, replacements, wanted = entries_after(copying and after), {}, {}
  for i = 7, #ARGV, 2 do replacements[ARGV[i]] = ARGV[i + 1] end
  for _, entry in ipairs(entries) do
    local text = entry[2][2]
    entry[2][2] = replacements[text] or text
    if names_any(entry[2][2], ids) then wanted[#wanted + 1] = text end
  end
  if #wanted > 0 then return wanted end
  for _, entry in ipairs(entries) do redis.call('XADD', copy, entry[1], 'notice', entry[2][2]) end
  if #entries < most then
    finish(ids, mixed)
  else
    after = entries[most][1]
    redis.call('HSET', progress, 'after', after, 'copying', 1, 'own', mixed and '' or after)
  end
  return {}
end

local unindexed = entries_after(redis.call('GET', indexed))
for _, entry in ipairs(unindexed) do index(entry[1], entry[2][2]) end
redis.call('PEXPIRE', people, ttl)
if #unindexed == most then return { {}, {} } end
if not redis.call('ZSCORE', people, player) then return nil end

if redis.call('SISMEMBER', erasing, player) == 0 then redis.call('SADD', waiting, player) end
if redis.call('EXISTS', erasing) == 0 then
  redis.call('UNLINK', progress, copy)
  redis.call('RENAME', waiting, erasing)
end
local ids = redis.call('SMEMBERS', erasing)
local wanted = step(ids)
for i = 6, 9 do redis.call('PEXPIRE', KEYS[i], keep) end
return { ids, wanted }
