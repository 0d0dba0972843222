-- keys: the erasures. Makes one due then; or else removes it, unless it has been made due at once.
local function one(keys, due, erasure)
  if due then return redis.call('ZADD', keys[1], due, erasure) end
  if tonumber(redis.call('ZSCORE', keys[1], erasure)) ~= 0 then redis.call('ZREM', keys[1], erasure) end
end
