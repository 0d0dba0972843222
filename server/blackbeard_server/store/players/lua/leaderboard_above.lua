-- keys: a partition's part of the leaderboards. Returns the `most` of a board just before `entry`.
local function one(keys, board, entry, most)
  return redis.call('ZRANGE', keys[1], '(' .. entry, '[' .. board, 'BYLEX', 'REV', 'LIMIT', 0, most)
end
