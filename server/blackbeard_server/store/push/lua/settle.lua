-- keys: the queues of first and of later tries. Takes `entry` out, or puts it in the second at `due`.
local function one(keys, entry, due, lifetime)
  local queued = redis.call('ZREM', keys[1], entry) + redis.call('ZREM', keys[2], entry) > 0
  if queued and due then
    redis.call('ZADD', keys[2], due, entry)
    redis.call('PEXPIRE', keys[2], lifetime)
  end
end
