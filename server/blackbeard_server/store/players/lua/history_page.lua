-- keys: a history. Returns up to `most` entries; if `after` is given, those older than it.
local function one(keys, after, most)
  local low, high = 0, after and redis.call('LLEN', keys[1]) or 0
  while low < high do
    local middle = math.floor((low + high) / 2)
    if is_older(redis.call('LINDEX', keys[1], middle), after) then high = middle else low = middle + 1 end
  end
  return redis.call('LRANGE', keys[1], low, low + most - 1)
end
