-- keys: the identities. Sets a digest's entry, or else deletes it, if it is still `expected`.
-- Returns 1, or nil if it is not.
local function one(keys, digest, expected, entry)
  if redis.call('HGET', keys[1], digest) ~= expected then return nil end
  if entry then redis.call('HSET', keys[1], digest, entry) else redis.call('HDEL', keys[1], digest) end
  return 1
end
