-- A table's followers are the nodes that hear of its changes. Its hash lists them in `followers`,
-- each with a space after it, and each node has a set of the tables that it has `followed`.
local function follows(followers, node)
  return string.find(followers or '', node .. ' ', 1, true) ~= nil
end

local function follow(key, followed, id, followers, node)
  if not follows(followers, node) then
    redis.call('HSET', key, 'followers', (followers or '') .. node .. ' ')
    redis.call('SADD', followed, id)
  end
end
