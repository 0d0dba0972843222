-- Follows a file that defines one(keys, ...), and runs that for each item.
-- KEYS: every item's keys, in order.
-- ARGV: for each item, in MessagePack, the number of its keys, whether it has a bulk, and its
-- arguments. A bulk comes next, as it is, and is passed before them: Lua copies and hashes every
-- string that it unpacks.
-- Returns a result for each item. One item's error does not stop the others.
local results, used, at = {}, 0, 1
while ARGV[at] do
  local item, first = cmsgpack.unpack(ARGV[at]), 3
  if item[2] then item[2], first, at = ARGV[at + 1], 2, at + 1 end
  local ok, result = pcall(one, { unpack(KEYS, used + 1, used + item[1]) }, unpack(item, first))
  if not ok and type(result) ~= 'table' then result = { err = result } end
  results[#results + 1], used, at = result or false, used + item[1], at + 1
end
return results
