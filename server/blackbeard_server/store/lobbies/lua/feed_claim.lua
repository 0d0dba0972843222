-- Returns up to ARGV[5] entries that are due at the webhook, and postpones them to ARGV[4].
-- They are not popped, so a node that dies while it sends them loses nothing.
-- KEYS[4]: the webhook's state, a hash. ARGV[6]: a digest of its address.
-- ARGV[7]: 1 for new entries, which are recent and untried; 0 for the backlog, which is the rest.
local state, claimed_until, most = KEYS[4], ARGV[4], ARGV[5]
local paused_until, paused_address, seen = unpack(
  redis.call('HMGET', state, 'paused_until', 'paused_address', 'seen')
)
if paused_address == ARGV[6] and tonumber(paused_until) > tonumber(now) then return {} end

local recent = now - 10000
local function is_new(cursor, due)
  local appended = cursor_parts(cursor)
  return due and tonumber(due) <= appended and appended >= recent
end

local claimed = {}
local function claim(entry)
  redis.call('ZADD', unsent, claimed_until, entry[1])
  claimed[#claimed + 1] = entry
end

if ARGV[7] == '1' then
  local from = seen and cursor_parts(seen) >= recent and '(' .. seen or string.format('%d', recent)
  for _, entry in ipairs(redis.call('XRANGE', feed, from, '+', 'COUNT', most)) do
    if is_new(entry[1], redis.call('ZSCORE', unsent, entry[1])) then claim(entry) end
    redis.call('HSET', state, 'seen', entry[1])
  end
  redis.call('PEXPIRE', state, ttl)
  return claimed
end

local due = redis.call('ZRANGE', unsent, '-inf', now, 'BYSCORE', 'LIMIT', 0, most, 'WITHSCORES')
for i = 1, #due, 2 do
  local entry = redis.call('XRANGE', feed, due[i], due[i])[1]
  if not entry then
    redis.call('ZREM', unsent, due[i])
  elseif not is_new(due[i], due[i + 1]) then
    claim(entry)
  end
end
return claimed
