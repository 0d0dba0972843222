-- Returns 1 if the table is at `revision` and `node` follows it, else 0.
local function one(_, key, revision, node)
  local stored = redis.pcall('HMGET', key, 'revision', 'followers')
  return (stored[1] == revision and follows(stored[2], node)) and 1 or 0
end
