-- Reads a table, and makes `node` a follower if one is given.
-- keys: the table; and with `node`, the tables that it follows.
-- Returns nil if there is no such table, else its revision and, unless that is `known`, its state.
local function one(keys, id, known, node)
  local stored = redis.call('HMGET', keys[1], 'revision', 'followers')
  if not stored[1] then return nil end
  if node then follow(keys[1], keys[2], id, stored[2], node) end
  if stored[1] == known then return { known } end
  return { stored[1], redis.call('HGET', keys[1], 'state') or '' }
end
