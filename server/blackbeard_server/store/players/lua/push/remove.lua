-- Removes a device; with `address`, only if it still has that one.
local function one(keys, device, address)
  local value = redis.call('HGET', keys[3], device)
  if value and (not address or string.match(value, '^%d+ (%x+)') == address) then
    redis.call('HDEL', keys[3], device)
  end
end
