-- KEYS[1]: the store's own facts. ARGV: pairs of a name and the value to give it if it has none.
-- Returns their values.
local values = {}
for i = 1, #ARGV, 2 do
  redis.call('HSETNX', KEYS[1], ARGV[i], ARGV[i + 1])
  values[#values + 1] = redis.call('HGET', KEYS[1], ARGV[i])
end
return values
