-- keys: a list. Returns up to `most` of its entries that sort after `after`.
local function one(keys, after, most)
  return redis.call('ZRANGE', keys[1], '(' .. after, '+', 'BYLEX', 'LIMIT', 0, most)
end
