-- Reads some of each key, from `cursor` on, which is '0' at first.
-- Returns for each its type, its time to live, the next cursor ('0' at the end) and the values.
-- With `id`, the last key is the wake-ups, and that table's alone is given in its place.
local SCANS = { hash = 'HSCAN', set = 'SSCAN', zset = 'ZSCAN' }
local MOST = 500

local function read(key, kind, cursor)
  if SCANS[kind] then return unpack(redis.call(SCANS[kind], key, cursor, 'COUNT', MOST)) end
  if kind == 'string' then return '0', { redis.call('GET', key) } end
  if kind == 'list' then return '0', redis.call('LRANGE', key, 0, -1) end
  if kind ~= 'stream' then return '0', {} end
  local entries = redis.call('XRANGE', key, '(' .. cursor, '+', 'COUNT', MOST)
  return #entries == MOST and entries[MOST][1] or '0', entries
end

local function one(keys, cursor, id)
  local pages = {}
  for i = 1, id and #keys - 1 or #keys do
    local kind = redis.call('TYPE', keys[i]).ok
    pages[i] = { kind, redis.call('PTTL', keys[i]), read(keys[i], kind, cursor) }
  end
  if id then pages[#keys] = redis.call('ZSCORE', keys[#keys], id) or '0' end
  return pages
end
