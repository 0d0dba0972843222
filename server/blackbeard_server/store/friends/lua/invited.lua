-- keys: the invitations that a player has sent within `span`, as `PLAYER TABLE` by time.
-- Counts one, unless it is a repeat. If there is no room, returns when there will be.
local function one(keys, other, table_id, now, span, most, most_to_one)
  local entry = other .. ' ' .. table_id
  redis.call('ZREMRANGEBYSCORE', keys[1], '-inf', now - span)
  if redis.call('ZSCORE', keys[1], entry) then return nil end
  local sent, to_them = redis.call('ZRANGE', keys[1], 0, -1), {}
  for _, each in ipairs(sent) do
    if string.match(each, '%S+') == other then to_them[#to_them + 1] = each end
  end
  local oldest = #to_them >= most_to_one and to_them[1] or #sent >= most and sent[1]
  if oldest then return redis.call('ZSCORE', keys[1], oldest) + span end
  redis.call('ZADD', keys[1], now, entry)
  redis.call('PEXPIRE', keys[1], span)
end
