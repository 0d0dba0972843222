-- Stops telling `node` of a table's changes. keys: the table; the tables that `node` follows.
local function one(keys, id, node)
  redis.call('SREM', keys[2], id)
  local followers = redis.pcall('HGET', keys[1], 'followers')
  if type(followers) == 'string' then
    redis.call('HSET', keys[1], 'followers', (string.gsub(followers, node .. ' ', '')))
  end
end
