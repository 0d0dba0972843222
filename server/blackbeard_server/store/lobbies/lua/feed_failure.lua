-- Notes a webhook's failure. KEYS[4]: its state. ARGV[4]: the cause. ARGV[5]: a digest of its
-- address. ARGV[6]: the time until which nothing is to be posted there, or 0.
redis.call('HSET', KEYS[4], 'error', ARGV[4], 'error_at', now)
if ARGV[6] ~= '0' then
  redis.call('HSET', KEYS[4], 'paused_address', ARGV[5], 'paused_until', ARGV[6])
end
redis.call('PEXPIRE', KEYS[4], ttl)
