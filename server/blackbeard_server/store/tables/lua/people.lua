-- keys: a table. Returns the ids of those seated at it, without sending its state.
local function seated(key)
  local people = {}
  for _, seat in ipairs(cjson.decode(redis.call('HGET', key, 'state'))[2].seats) do
    if type(seat.player) == 'table' then people[#people + 1] = seat.player.id end
  end
  return people
end

local function one(keys)
  local readable, people = pcall(seated, keys[1])
  return readable and people or {}
end
