-- ARGV: pairs of a command and its number of arguments, for each of which KEYS[1] stands.
-- Returns the commands that this server does not have.
local unknown, arguments = {}, { KEYS[1], KEYS[1], KEYS[1], KEYS[1] }
for i = 1, #ARGV, 2 do
  if not pcall(redis.acl_check_cmd, ARGV[i], unpack(arguments, 1, tonumber(ARGV[i + 1]))) then
    unknown[#unknown + 1] = ARGV[i]
  end
end
return unknown
