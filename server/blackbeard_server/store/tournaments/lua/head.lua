-- keys: a tournament; its places. Returns those `fields`, and the change that it was ranked at.
local function one(keys, fields)
  local head = redis.call('HMGET', keys[1], unpack(fields))
  head[#head + 1] = redis.call('HGET', keys[2], '')
  return head
end
