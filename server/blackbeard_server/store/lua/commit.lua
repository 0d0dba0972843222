-- Stores a table's next state, if its revision is still `expected` ('' for a new table).
-- keys: the table; the wake-ups; the tables that `node` follows; then, if `entry` is given, the
-- lists that it leaves, which number `leaving`, and those that it joins.
-- `wake` is when it next needs a node, and `ttl` how long it may lie untouched, in milliseconds.
-- `node` commits, and becomes a follower if `following`. Every other follower is sent the change,
-- with `card` if that is given: what its watchers are to be sent, already rendered.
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

local function one(keys, state, id, expected, revision, events, card, wake, ttl, node,
                   following, entry, leaving, happened)
  local key = keys[1]
  local stored = redis.call('HMGET', key, 'revision', 'followers')
  if (stored[1] or '') ~= expected then return 0 end

  -- The state is written after its indexes, because a script that fails is not rolled back.
  redis.call('ZADD', keys[2], wake, id)
  if entry then
    for i = FIXED_KEYS + 1, FIXED_KEYS + leaving do redis.call('ZREM', keys[i], entry) end
    for i = FIXED_KEYS + leaving + 1, #keys do redis.call('ZADD', keys[i], 0, entry) end
  end
  redis.call('HSET', key, 'revision', revision, 'state', state)
  if happened and happened ~= '' then extend_timeline(key, happened) end
  redis.call('PEXPIRE', key, ttl)
  if following then follow(key, keys[3], id, stored[2], node) end

  local change, with_card
  for follower in string.gmatch(stored[2] or '', '%S+') do
    if follower ~= node then
      local prefix = string.match(key, '^.-}:')
      if card ~= '' then
        with_card = with_card or table.concat({ id, expected, revision, events, card, state }, '\n')
      end
      -- A node of the first release does not listen for cards.
      if not with_card or redis.call('SPUBLISH', prefix .. 'cards:' .. follower, with_card) == 0 then
        change = change or table.concat({ id, expected, revision, events, state }, '\n')
        redis.call('SPUBLISH', prefix .. 'changes:' .. follower, change)
      end
    end
  end
  return 1
end
