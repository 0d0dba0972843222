-- Comes before each script on a lobby's feed, and drops the notices that are past keeping.
-- KEYS: the feed, a stream; its floor, the oldest cursor from which nothing is missing; the
-- entries that its webhook has yet to take, scored by their next attempt.
-- ARGV: the time, how long notices are kept, and how long an untouched feed is, in milliseconds.
local feed, floor_key, unsent = KEYS[1], KEYS[2], KEYS[3]
local now, keep, ttl = ARGV[1], ARGV[2], ARGV[3]

local function cursor_parts(cursor)
  local time, sequence = string.match(cursor, '(%d+)-(%d+)')
  return tonumber(time), tonumber(sequence)
end

local oldest = string.format('%d-0', math.max(now - keep, 0))
local dropped = redis.call('XREVRANGE', feed, '(' .. oldest, '-', 'COUNT', 1)[1]
local floor = dropped and dropped[1] or redis.call('GET', floor_key) or oldest
if dropped then
  redis.call('XTRIM', feed, 'MINID', oldest)
  -- A dead webhook's entries can pile up faster than they are tried.
  redis.call('ZREMRANGEBYSCORE', unsent, '-inf', string.format('(%d', now - keep))
end
redis.call('SET', floor_key, floor, 'PX', ttl)
redis.call('PEXPIRE', feed, ttl)
