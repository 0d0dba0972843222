-- Stores a table's next state, if its revision is still `expected` ('' for a new table).
-- `wake` is when it next needs a node, and `ttl` how long it may lie untouched, in milliseconds.
-- `node` commits, and becomes a follower if `following`. Every other follower is sent the change.
-- `entry` leaves the lists named in `unlist` and joins those in `list`.
-- Returns 1, or 0 if another change came first.
local function one(prefix, key, id, expected, revision, state, events, wake, ttl, node, following,
                   entry, unlist, list)
  local stored = redis.call('HMGET', key, 'revision', 'followers')
  if (stored[1] or '') ~= expected then return 0 end

  redis.call('HSET', key, 'revision', revision, 'state', state)
  redis.call('PEXPIRE', key, ttl)
  redis.call('ZADD', prefix .. 'wakes', wake, id)
  if entry then
    for _, name in ipairs(unlist) do redis.call('ZREM', prefix .. 'list:' .. name, entry) end
    for _, name in ipairs(list) do redis.call('ZADD', prefix .. 'list:' .. name, 0, entry) end
  end
  if following then follow(prefix, key, id, stored[2], node) end

  for follower in string.gmatch(stored[2] or '', '%S+') do
    if follower ~= node then
      local change = table.concat({ id, expected, revision, events, state }, '\n')
      redis.call('SPUBLISH', prefix .. 'changes:' .. follower, change)
    end
  end
  return 1
end
