-- Returns the members of a sorted set whose time is `since` or later.
local function one(keys, since)
  return redis.call('ZRANGE', keys[1], since, '+inf', 'BYSCORE')
end
