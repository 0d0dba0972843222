-- Follows a file that defines one(prefix, key, ...), and runs that for each key.
-- ARGV[1]: MessagePack, a list of arguments for each key.
-- Returns a result for each key. One key's error does not stop the others.
local items = cmsgpack.unpack(ARGV[1])
local results = {}
for i, key in ipairs(KEYS) do
  local ok, result = pcall(one, string.match(key, '^.-}:'), key, unpack(items[i]))
  if not ok and type(result) ~= 'table' then result = { err = result } end
  results[i] = result or false
end
return results
