-- KEYS: the nodes by their last heartbeat, the store's own facts.
-- ARGV: this node, the time, the time before which a node is dead, the earliest time that this
-- node may be given, a random word, then pairs of facts.
-- The facts are set on every beat, so that they outlive a failover to a replica that lacks them.
-- Returns the shared time, how far Redis's clock is behind that, the dead nodes, the secret
-- and the store's `life`.
local DAY = 24 * 3600 * 1000

redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
if redis.call('HSETNX', KEYS[2], 'life', ARGV[5]) == 1 then
  redis.call('HSET', KEYS[2], 'emptied_at', ARGV[2])
end
for i = 6, #ARGV, 2 do redis.call('HSETNX', KEYS[2], ARGV[i], ARGV[i + 1]) end
local dead = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[3], 'BYSCORE')

-- If Redis's clock steps back, the nodes' own keep the shared time going until it catches up.
-- A step of over a day is followed, as that would take weeks.
local time = redis.call('TIME')
local own = time[1] * 1000 + math.floor(time[2] / 1000)
local shared = math.max(own, ARGV[4], redis.call('HGET', KEYS[2], 'time') or 0)
if shared > own + DAY then shared = own end
redis.call('HSET', KEYS[2], 'time', string.format('%d', shared))
return { shared, shared - own, dead, unpack(redis.call('HMGET', KEYS[2], 'secret', 'life')) }
