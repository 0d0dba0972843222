-- KEYS[1]: the lobbies, as JSON by id. ARGV: an id, a name, the JSON expected there now ('' for a
-- new lobby), the JSON to store.
-- Returns 1, or 0 if another lobby has the name or another change came first.
local id, name, expected, lobby = unpack(ARGV)
if (redis.call('HGET', KEYS[1], id) or '') ~= expected then return 0 end
for _, stored in ipairs(redis.call('HVALS', KEYS[1])) do
  if stored ~= expected and cjson.decode(stored).name == name then return 0 end
end
redis.call('HSET', KEYS[1], id, lobby)
return 1
