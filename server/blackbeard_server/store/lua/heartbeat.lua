-- KEYS: the nodes by their last heartbeat, the store's own facts.
-- ARGV: this node, the time, the time before which a node is dead, then pairs of facts.
-- The facts are set on every beat, so that they outlive a failover to a replica that lacks them.
-- Returns Redis's time and the dead nodes.
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
for i = 4, #ARGV, 2 do redis.call('HSETNX', KEYS[2], ARGV[i], ARGV[i + 1]) end
return { redis.call('TIME'), redis.call('ZRANGE', KEYS[1], '-inf', ARGV[3], 'BYSCORE') }
