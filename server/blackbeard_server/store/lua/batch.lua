-- Follows a file that defines one(keys, ...), and runs that for each item.
-- KEYS: every item's keys, in order.
-- ARGV: for each item, in MessagePack, the number of its keys and then its arguments.
-- Returns a result for each item. One item's error does not stop the others.
local results, used = {}, 0
for i, packed in ipairs(ARGV) do
  local item = cmsgpack.unpack(packed)
  local ok, result = pcall(one, { unpack(KEYS, used + 1, used + item[1]) }, unpack(item, 2))
  if not ok and type(result) ~= 'table' then result = { err = result } end
  results[i], used = result or false, used + item[1]
end
return results
