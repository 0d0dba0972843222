-- What the scripts of a player's devices share. keys[3] has them by id, each as its time, its
-- address's digest and its JSON. keys[4] has the player's newest pushes.
-- They count only in the generation that the profile's `devices` names, so that whatever voids
-- its tokens ends them too, on a node of any release. Void ones are deleted here.
local function devices(keys, profile)
  if profile.devices == (profile.generation or '0') then return redis.call('HGETALL', keys[3]) end
  redis.call('DEL', keys[3], keys[4])
  return {}
end
