-- keys: a partition's part of the leaderboards, and when each player's newest rated game ended.
-- One board's entries all begin with `board`. Returns how many of them sort before `tier`, how many
-- up to `after`, the next `most`, and some players who have had no rated game since `lapsed`.
local function one(keys, board, tier, after, most, lapsed)
  local first = '[' .. board
  return {
    redis.call('ZLEXCOUNT', keys[1], first, '(' .. tier),
    redis.call('ZLEXCOUNT', keys[1], first, '[' .. after),
    redis.call('ZRANGE', keys[1], '(' .. after, '(' .. board .. '~', 'BYLEX', 'LIMIT', 0, most),
    redis.call('ZRANGE', keys[2], '-inf', lapsed, 'BYSCORE', 'LIMIT', 0, 2),
  }
end
