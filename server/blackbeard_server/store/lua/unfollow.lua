-- Stops telling `node` of a table's changes.
local function one(prefix, key, id, node)
  redis.call('SREM', prefix .. 'followed:' .. node, id)
  local followers = redis.pcall('HGET', key, 'followers')
  if type(followers) == 'string' then
    redis.call('HSET', key, 'followers', (string.gsub(followers, node .. ' ', '')))
  end
end
