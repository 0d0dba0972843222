-- keys: the tables to which a player has been invited, by time. Adds one; the oldest gives way.
local function one(keys, table_id, now, most, ttl)
  redis.call('ZADD', keys[1], now, table_id)
  redis.call('ZREMRANGEBYRANK', keys[1], 0, -most - 1)
  redis.call('PEXPIRE', keys[1], ttl)
end
