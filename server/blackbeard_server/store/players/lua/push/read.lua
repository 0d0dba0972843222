-- Returns each device's id and value.
local function one(keys)
  return devices(keys, (read(keys)))
end
