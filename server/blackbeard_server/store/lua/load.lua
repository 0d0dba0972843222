-- Reads a table, and makes `node` a follower if one is given.
-- Returns nil if there is no such table, else its revision and, unless that is `known`, its state.
local function one(prefix, key, id, known, node)
  local stored = redis.call('HMGET', key, 'revision', 'followers')
  if not stored[1] then return nil end
  if node then follow(prefix, key, id, stored[2], node) end
  if stored[1] == known then return { known } end
  return { stored[1], redis.call('HGET', key, 'state') or '' }
end
