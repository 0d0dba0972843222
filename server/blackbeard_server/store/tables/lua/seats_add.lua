-- keys: a table; the index of seats. Indexes its people, unless it is unreadable.
local function people_at(key)
  local people = {}
  for _, seat in ipairs(cjson.decode(redis.call('HGET', key, 'state'))[2].seats) do
    if type(seat.player) == 'table' and type(seat.bot) ~= 'string' then
      people[#people + 1] = seat.player.id
    end
  end
  return people
end

local function one(keys, id)
  local readable, people = pcall(people_at, keys[1])
  for _, player in ipairs(readable and people or {}) do
    redis.call('ZADD', keys[2], 0, player .. ':' .. id)
  end
end
