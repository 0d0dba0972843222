-- keys: a table. Returns when it was created and when it ended, if it has ended after starting.
-- Users' text cannot match, since JSON escapes its quotes.
local function one(keys)
  local state = redis.call('HGET', keys[1], 'state')
  if not (state and state:find('"status":"ended"', 1, true)) then return nil end
  if not state:find('"game":{', 1, true) then return nil end
  return { state:match('"created_at":(%d+)'), state:match('"since":(%d+)') }
end
