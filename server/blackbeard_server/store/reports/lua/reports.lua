-- Comes before each script on the reports. A report is "REPORTER PLAYER TABLE REASON".
-- KEYS: all reports, scored by time; a note on each, as JSON; the index, which has "at TIME REPORT",
-- "about PLAYER REPORT" and "from ORIGIN REPORT"; and how many each origin has.
-- Release 1.1 knows only the first, so either a report or its note may be missing.
-- ARGV[1]: the time.
local reports, notes, index, origins = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local now = tonumber(ARGV[1])

local function note_of(report)
  local text = redis.call('HGET', notes, report)
  return text and cjson.decode(text)
end

local function entries(report, note)
  return 'at ' .. note.at .. ' ' .. report,
    'about ' .. string.match(report, ' (%S+)') .. ' ' .. report,
    'from ' .. note.origin .. ' ' .. report
end

local function recount(origin)
  local count = redis.call('ZLEXCOUNT', index, '[from ' .. origin .. ' ', '(from ' .. origin .. '!')
  if count > 0 then redis.call('ZADD', origins, count, origin) else redis.call('ZREM', origins, origin) end
end

-- Up to `most` of the reports whose entries lie between those two. A backup reads one key after
-- another, so once it is restored an entry may have no note.
local function between(first, last, most)
  local found = {}
  for _, entry in ipairs(redis.call('ZRANGE', index, '[' .. first, '(' .. last, 'BYLEX', 'LIMIT', 0, most)) do
    local report = string.match(entry, '^%S+ %S+ (.+)')
    if redis.call('HGET', notes, report) then found[#found + 1] = report else redis.call('ZREM', index, entry) end
  end
  return found
end

local function under(prefix, most) return between(prefix .. ' ', prefix .. '!', most) end

local function drop(report)
  local note = note_of(report)
  redis.call('ZREM', reports, report)
  if not note then return end
  redis.call('HDEL', notes, report)
  redis.call('ZREM', index, entries(report, note))
  recount(note.origin)
end

local function store(report, note)
  redis.call('HSET', notes, report, cjson.encode(note))
  for _, entry in ipairs({ entries(report, note) }) do redis.call('ZADD', index, 0, entry) end
  recount(note.origin)
  for i = 1, 4 do redis.call('PEXPIRE', KEYS[i], KEPT) end
end

local function drop_expired(most)
  for _, report in ipairs(between('at ', string.format('at %d!', now - KEPT), most)) do drop(report) end
  redis.call('ZREMRANGEBYSCORE', reports, '-inf', now - KEPT)
end
