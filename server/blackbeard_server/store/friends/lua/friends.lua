-- keys: a profile. Its field `friends` has those whom the player has put, and `asking` those who
-- have put the player. Each is a list of `ID:TIME`, oldest first.
local WEEK = 7 * 86400000

local function without(keys, field, other)
  local entries = {}
  for entry, id in string.gmatch(redis.call('HGET', keys[1], field) or '', '((%S+):%d+)') do
    if id ~= other then entries[#entries + 1] = entry end
  end
  return entries
end

local function write(keys, field, entries)
  if #entries == 0 then return redis.call('HDEL', keys[1], field) end
  redis.call('HSET', keys[1], field, table.concat(entries, ' '))
end

local actions = {}

-- Returns nil if `most` others are there. It leaves alone a profile that was just erased.
function actions.put(keys, other, now, most)
  local entries = without(keys, 'friends', other)
  if #entries >= most then return nil end
  entries[#entries + 1] = string.format('%s:%d', other, now)
  if redis.call('HGET', keys[1], 'name') then write(keys, 'friends', entries) end
  return 1
end

-- The oldest gives way. A player of whom nothing is stored has a week to come and see it.
function actions.ask(keys, other, now, most)
  local known, entries = redis.call('EXISTS', keys[1]) == 1, without(keys, 'asking', other)
  if #entries >= most then table.remove(entries, 1) end
  entries[#entries + 1] = string.format('%s:%d', other, now)
  write(keys, 'asking', entries)
  if not known then redis.call('PEXPIRE', keys[1], WEEK) end
end

function actions.forget(keys, other)
  write(keys, 'friends', without(keys, 'friends', other))
  write(keys, 'asking', without(keys, 'asking', other))
end

local function one(keys, action, ...) return actions[action](keys, ...) end
