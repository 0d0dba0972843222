-- Returns up to ARGV[5] entries that are due at the webhook, and postpones them to ARGV[4].
-- They are not popped, so a node that dies while it sends them loses nothing.
local claimed = {}
for _, cursor in ipairs(redis.call('ZRANGE', unsent, '-inf', now, 'BYSCORE', 'LIMIT', 0, ARGV[5])) do
  local entry = redis.call('XRANGE', feed, cursor, cursor)[1]
  if entry then
    redis.call('ZADD', unsent, ARGV[4], cursor)
    claimed[#claimed + 1] = entry
  else
    redis.call('ZREM', unsent, cursor)
  end
end
return claimed
