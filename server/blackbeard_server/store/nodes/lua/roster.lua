-- KEYS: what a node says of itself. ARGV: that, and how many milliseconds to keep it.
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
