-- keys: the table. Returns 1 if it is at `revision` and `node` follows it, else 0.
local function one(keys, revision, node)
  local stored = redis.pcall('HMGET', keys[1], 'revision', 'followers')
  return (stored[1] == revision and follows(stored[2], node)) and 1 or 0
end
