-- Voids the player's tokens, for one of that `generation`. Returns nil if that is refused.
-- With a `digest`, it keeps what a repeat needs.
local function one(keys, id, now, generation, digest)
  if refuses(read(keys), generation, now) then return nil end
  local next = void_tokens(keys, read(keys), now)
  if digest then
    redis.call('HSET', keys[1], 'signed_out_by', digest, 'signed_out_at', now, 'signed_out_to', next)
  end
  announce(keys, id, now)
  return keep(keys, id, now)
end
