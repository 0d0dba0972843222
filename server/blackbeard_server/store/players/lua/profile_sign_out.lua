-- Voids the player's tokens, for one of that `generation`. Returns nil if that is refused.
local function one(keys, id, now, generation)
  if refuses(read(keys), generation, now) then return nil end
  void_tokens(keys, read(keys), now)
  announce(keys, id, now)
  return keep(keys, id, now)
end
