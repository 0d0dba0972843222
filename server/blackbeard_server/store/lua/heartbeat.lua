-- KEYS: the nodes by their last heartbeat, the store's own facts.
-- ARGV: this node, the time, the time before which a node is dead, then pairs of facts.
-- The facts are set on every beat, so that they outlive a failover to a replica that lacks them.
-- Returns Redis's time, the dead nodes and the secret.
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
for i = 4, #ARGV, 2 do redis.call('HSETNX', KEYS[2], ARGV[i], ARGV[i + 1]) end
local dead = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[3], 'BYSCORE')
return { redis.call('TIME'), dead, redis.call('HGET', KEYS[2], 'secret') }
