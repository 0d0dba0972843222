-- Returns up to `most` entries of a list that sort after `after`.
local function one(_, key, after, most)
  return redis.call('ZRANGE', key, '(' .. after, '+', 'BYLEX', 'LIMIT', 0, most)
end
