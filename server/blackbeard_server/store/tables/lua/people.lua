-- keys: a table. Returns the ids of the people at it, without sending or decoding its state.
local function one(keys)
  local state, people = redis.pcall('HGET', keys[1], 'state'), {}
  for id in string.gmatch(type(state) == 'string' and state or '', '"player":{"id":"([^"]+)"') do
    people[#people + 1] = id
  end
  return people
end
