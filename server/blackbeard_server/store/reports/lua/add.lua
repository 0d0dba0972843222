-- KEYS[5]: the reporter's own. ARGV[2] onwards: a report, its note, and the most that are kept in
-- all, about one player, and of one reporter.
-- Returns the time under which it is kept, or nil; and, if the reporter has too many, their oldest.
local own, report, note = KEYS[5], ARGV[2], cjson.decode(ARGV[3])
local most, most_about, most_own = tonumber(ARGV[4]), tonumber(ARGV[5]), tonumber(ARGV[6])

-- The one to lose of those about a player: the busiest origin's, a closed one, a stranger's, the
-- newest. So nobody can push out the evidence against them by having friends report them.
local function least_wanted(about)
  local found, sent, worst, worst_weight = {}, {}, nil, -1
  for i, each in ipairs(about) do
    found[i] = note_of(each)
    sent[found[i].origin] = (sent[found[i].origin] or 0) + 1
  end
  for i, each in ipairs(found) do
    local class = 4 * sent[each.origin] + (each.closed and 2 or 0) + (each.stranger and 1 or 0)
    local weight = class * 2 ^ 43 + each.at
    if weight > worst_weight then worst, worst_weight = about[i], weight end
  end
  return worst
end

local function least_wanted_of_all()
  local origin, count = unpack(redis.call('ZRANGE', origins, -1, -1, 'WITHSCORES'))
  local flooded = origin and tonumber(count) > 1 and under('from ' .. origin, 1)[1]
  if origin and not flooded then recount(origin) end
  return flooded or redis.call('ZRANGE', reports, 0, 0)[1]
end

drop_expired(10)
redis.call('ZREMRANGEBYSCORE', own, '-inf', now - KEPT)
if not redis.call('ZSCORE', own, report) and not redis.call('ZSCORE', reports, report) then
  if redis.call('ZCARD', own) >= most_own then
    return { false, redis.call('ZRANGE', own, 0, 0, 'WITHSCORES')[2] }
  end
  -- Times rise, so that a cursor passes over nothing.
  local newest = redis.call('ZRANGE', reports, -1, -1, 'WITHSCORES')[2]
  note.at = string.format('%d', math.max(now, (newest or 0) + 1))
  drop(report)
  redis.call('ZADD', own, now, report)
  redis.call('PEXPIRE', own, KEPT)
  redis.call('ZADD', reports, note.at, report)
  store(report, note)
  local about = under('about ' .. string.match(report, ' (%S+)'), most_about + 1)
  if #about > most_about then drop(least_wanted(about)) end
  if redis.call('ZCARD', reports) > most then drop(least_wanted_of_all()) end
end
return { redis.call('ZSCORE', reports, report), false }
