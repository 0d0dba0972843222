-- keys[5]: the partition's queue. Adds `entry` there for each device, due at `due`, unless the
-- player had this `cause`, or `most` others, within `span`. Returns whether they have a device.
local function one(keys, now, due, cause, entry, most, span, lifetime)
  local profile = read(keys)
  local flat = devices(keys, profile)
  if #flat == 0 then return 0 end
  redis.call('ZREMRANGEBYSCORE', keys[4], '-inf', now - span)
  if number(profile.banned_until) > now or redis.call('ZCARD', keys[4]) >= most then return 1 end
  if redis.call('ZADD', keys[4], 'NX', now, cause) == 0 then return 1 end
  redis.call('PEXPIRE', keys[4], span)
  for i = 1, #flat, 2 do redis.call('ZADD', keys[5], due, entry .. flat[i]) end
  redis.call('PEXPIRE', keys[5], lifetime)
  return 1
end
