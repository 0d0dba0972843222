-- Returns why a token of that `generation` may not act, or nil; and the profile.
local function one(keys, generation, now)
  local profile, flat = read(keys)
  return { refuses(profile, generation, now), flat }
end
