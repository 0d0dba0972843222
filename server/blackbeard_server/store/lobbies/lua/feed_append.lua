-- Appends those of one table's notices that the feed has not had.
-- KEYS[6]: the rank of the table's newest notice here. A table's notices have rising ranks.
-- ARGV[5]: 1 if the lobby has a webhook. Then pairs of a rank and a notice.
local reached = tonumber(redis.call('GET', KEYS[6]) or -1)
local newest = redis.call('XREVRANGE', feed, '+', '-', 'COUNT', 1)[1]
-- Cursors must rise even if this node's clock is behind another's.
local time = math.max(now, cursor_parts(floor) + 1, (cursor_parts(newest and newest[1] or floor)))
local in_step = not newest or redis.call('GET', indexed) == newest[1]
for i = 6, #ARGV, 2 do
  if tonumber(ARGV[i]) > reached then
    local cursor = redis.call('XADD', feed, string.format('%d-*', time), 'notice', ARGV[i + 1])
    if ARGV[5] == '1' then redis.call('ZADD', unsent, now, cursor) end
    redis.call('SET', KEYS[6], ARGV[i], 'PX', keep)
    if in_step then index(cursor, ARGV[i + 1]) end
  end
end
redis.call('PEXPIRE', feed, ttl)
redis.call('PEXPIRE', unsent, ttl)
redis.call('PEXPIRE', people, ttl)
redis.call('PEXPIRE', indexed, ttl)
