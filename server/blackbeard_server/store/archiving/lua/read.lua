-- keys: a table. Returns its revision, state and timeline, each nil if there is none.
local function one(keys)
  return redis.call('HMGET', keys[1], 'revision', 'state', 'timeline')
end
