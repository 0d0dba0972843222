-- Stores a table's next state, if its revision is still `expected` ('' for a new table).
-- keys: the table; the wake-ups; the tables that `node` follows; then, if `entry` is given, the
-- lists that it leaves, which number `leaving`, those that it joins, and the index of seats,
-- which loses the members `risen` and gains those `seated`.
-- `wake` is when it next needs a node, and `ttl` how long it may lie untouched, in milliseconds.
-- `node` commits, and becomes a follower if `following`. Every other follower is sent the change:
-- as `move`, if that is given and the follower listens on its channel of `moves`; else as `state`.
-- `happened` is added to its timeline, which keeps its first items and its newest.
-- Returns 1, or 0 if another change came first.
local FIXED_KEYS = 3
local ITEM_WIDTH = 13
local FIRST, NEWEST = 100 * ITEM_WIDTH, 400 * ITEM_WIDTH

local function extend_timeline(key, happened)
  local timeline = (redis.call('HGET', key, 'timeline') or '') .. happened
  if #timeline > FIRST + NEWEST then timeline = timeline:sub(1, FIRST) .. timeline:sub(-NEWEST) end
  redis.call('HSET', key, 'timeline', timeline)
end

local function one(keys, state, id, expected, revision, events, move, moves, wake, ttl, node,
                   following, entry, leaving, happened, risen, seated)
  local key = keys[1]
  local stored = redis.call('HMGET', key, 'revision', 'followers')
  if (stored[1] or '') ~= expected then return 0 end

  -- The state is written after its indexes, because a script that fails is not rolled back.
  redis.call('ZADD', keys[2], wake, id)
  if entry then
    for i = FIXED_KEYS + 1, FIXED_KEYS + leaving do redis.call('ZREM', keys[i], entry) end
    for i = FIXED_KEYS + leaving + 1, #keys - 1 do redis.call('ZADD', keys[i], 0, entry) end
    for _, seat in ipairs(risen) do redis.call('ZREM', keys[#keys], seat) end
    for _, seat in ipairs(seated) do redis.call('ZADD', keys[#keys], 0, seat) end
  end
  redis.call('HSET', key, 'revision', revision, 'state', state)
  if happened and happened ~= '' then extend_timeline(key, happened) end
  redis.call('PEXPIRE', key, ttl)
  if following then follow(key, keys[3], id, stored[2], node) end

  for follower in string.gmatch(stored[2] or '', '%S+') do
    if follower ~= node then
      local prefix = string.match(key, '^.-}:')
      local head = table.concat({ id, expected, revision, events, '' }, '\n')
      if move == '' or redis.call('SPUBLISH', prefix .. moves .. follower, head .. move) == 0 then
        redis.call('SPUBLISH', prefix .. 'changes:' .. follower, head .. state)
      end
    end
  end
  return 1
end
