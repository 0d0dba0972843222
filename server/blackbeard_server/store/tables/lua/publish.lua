-- keys: a channel. Sends `message` on it.
local function one(keys, message)
  redis.call('SPUBLISH', keys[1], message)
end
