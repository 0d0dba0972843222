-- Follows feed.lua, and keeps the index of whom the feed names.
-- KEYS[4]: their ids, each scored by its newest notice's time. KEYS[5]: the cursor that the index
-- has reached. It falls behind when release 1.1 appends. ARGV[4]: an erased player's name.
local people, indexed, no_name = KEYS[4], KEYS[5], ARGV[4]

-- A player is an object with an `id` and a `name`, as in redaction.py.
local function is_named(object)
  if type(object.id) ~= 'string' or type(object.name) ~= 'string' then return false end
  for field, value in pairs(object) do
    if field ~= 'id' and value ~= (field == 'name' and no_name or cjson.null) then return true end
  end
  return false
end

local function gather(value, ids)
  if type(value) ~= 'table' then return ids end
  if is_named(value) then ids[#ids + 1] = value.id end
  for _, inner in pairs(value) do gather(inner, ids) end
  return ids
end

local function named_in(text)
  local notice = cjson.decode(text)
  notice.metadata = nil
  return gather(notice, {})
end

local function index(cursor, text)
  for _, id in ipairs(named_in(text)) do redis.call('ZADD', people, (cursor_parts(cursor)), id) end
  redis.call('SET', indexed, cursor, 'PX', ttl)
end

if dropped then redis.call('ZREMRANGEBYSCORE', people, '-inf', string.format('(%d', now - keep)) end
