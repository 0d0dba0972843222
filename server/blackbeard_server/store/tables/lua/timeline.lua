-- keys: a table. Returns its timeline, or nil if there is no such table.
local function one(keys)
  local stored = redis.call('HMGET', keys[1], 'revision', 'timeline')
  return stored[1] and (stored[2] or '')
end
