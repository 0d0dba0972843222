-- ARGV: pairs of a command and its number of arguments, for each of which KEYS[1] stands.
-- Returns the rights that this user lacks, as ACL SETUSER takes them.
local missing, name = {}, KEYS[1]
local reply = redis.pcall('SPUBLISH', name, '')
local no_channels = type(reply) == 'table' and string.find(reply.err, 'channel')
if no_channels then missing[1] = '&blackbeard:*' end

local arguments = { name, name, name, name }
for i = 1, #ARGV, 2 do
  local command, count = ARGV[i], tonumber(ARGV[i + 1])
  -- Without channels, these two are denied whether or not the user has them.
  local explained = no_channels and (command == 'spublish' or command == 'ssubscribe')
  if not explained and not redis.acl_check_cmd(command, unpack(arguments, 1, count)) then
    missing[#missing + 1] = '+' .. command
  end
end
return missing
