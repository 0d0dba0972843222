-- keys: the table; the wake-ups. Moves its wake-up to `wake`, if it is still at that `revision`.
local function one(keys, id, revision, wake)
  if redis.call('HGET', keys[1], 'revision') == revision then
    redis.call('ZADD', keys[2], wake, id)
  end
end
