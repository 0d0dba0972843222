-- Appends those of one table's notices that the feed has not had.
-- KEYS[4]: the rank of the table's newest notice here. A table's notices have rising ranks.
-- ARGV[4]: 1 if the lobby has a webhook. Then pairs of a rank and a notice.
local reached = tonumber(redis.call('GET', KEYS[4]) or -1)
local newest = redis.call('XREVRANGE', feed, '+', '-', 'COUNT', 1)[1]
-- Cursors must rise even if this node's clock is behind another's.
local time = math.max(now, cursor_parts(floor) + 1, (cursor_parts(newest and newest[1] or floor)))
for i = 5, #ARGV, 2 do
  if tonumber(ARGV[i]) > reached then
    local cursor = redis.call('XADD', feed, string.format('%d-*', time), 'notice', ARGV[i + 1])
    if ARGV[4] == '1' then redis.call('ZADD', unsent, now, cursor) end
    redis.call('SET', KEYS[4], ARGV[i], 'PX', keep)
  end
end
redis.call('PEXPIRE', feed, ttl)
redis.call('PEXPIRE', unsent, ttl)
