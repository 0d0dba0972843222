-- keys: a draft's lines and its places. Adds `lines`, each of which has its player second.
local function one(keys, ttl, lines)
  for _, line in ipairs(lines) do
    redis.call('ZADD', keys[1], 0, line)
    redis.call('HSET', keys[2], string.match(line, ':([^:]+)'), line)
  end
  redis.call('PEXPIRE', keys[1], ttl)
  redis.call('PEXPIRE', keys[2], ttl)
end
