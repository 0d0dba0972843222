-- What the scripts of a tournament share. keys[1] is its hash, and keys[2] the wake-ups.
local function count(key, field) return tonumber(redis.call('HGET', key, field) or 0) end

-- Stores `value` under the next number of its `kind`, which the field `name` then holds.
local function append(key, kind, name, value)
  local number
  repeat -- A backup may have read the counter before the newest value.
    number = redis.call('HINCRBY', key, kind, 1)
  until redis.call('HSETNX', key, kind .. ':' .. number, value) == 1
  redis.call('HSET', key, name, number)
end

local function add_sheet(key, table_id, sheet)
  if redis.call('HGET', key, 'table:' .. table_id) then return end
  append(key, 'sheets', 'table:' .. table_id, sheet)
  redis.call('HINCRBY', key, 'unended', 1)
end

-- The larger the field, the more changes one ranking waits for.
local function next_ranking(key, now) return now + math.min(2000 + count(key, 'entries'), 40000) end

-- Marks the standings as out of date. Those of a small one in play are left to their next reader.
local function changed(keys, id, now)
  redis.call('HINCRBY', keys[1], 'changes', 1)
  if count(keys[1], 'entries') > SMALL or count(keys[1], 'frozen') == 1 then
    redis.call('ZADD', keys[2], 'LT', next_ranking(keys[1], now), id)
  end
end
