-- keys: a partition's part of the leaderboards. One board's entries all begin with `board`.
-- Returns how many of them sort before `tier`, how many up to `after`, and the next `most`.
local function one(keys, board, tier, after, most)
  local first = '[' .. board
  return {
    redis.call('ZLEXCOUNT', keys[1], first, '(' .. tier),
    redis.call('ZLEXCOUNT', keys[1], first, '[' .. after),
    redis.call('ZRANGE', keys[1], '(' .. after, '(' .. board .. '~', 'BYLEX', 'LIMIT', 0, most),
  }
end
