-- KEYS[1]: the store's own facts. ARGV: pairs of a name and the value to give it if it has none.
-- The first is the format, and a store of a newer one is left as it is. Returns their values.
local values, format = {}, tonumber(redis.call('HGET', KEYS[1], ARGV[1]))
local is_newer = format and format > tonumber(ARGV[2])
for i = 1, #ARGV, 2 do
  if not is_newer then redis.call('HSETNX', KEYS[1], ARGV[i], ARGV[i + 1]) end
  values[#values + 1] = redis.call('HGET', KEYS[1], ARGV[i]) or ''
end
return values
