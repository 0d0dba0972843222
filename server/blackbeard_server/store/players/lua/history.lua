-- What the scripts of a history share. It is a list, newest first, whose entries each begin with
-- a cursor: when the table ended, a dash, and its id.
local function ended_at(entry) return tonumber(string.sub(entry, 1, 13)) end
local function table_in(entry) return string.match(entry, '^%d+%-(%w+)') end

local function is_older(entry, than)
  if ended_at(entry) ~= ended_at(than) then return ended_at(entry) < ended_at(than) end
  -- By bytes, as Lua compares strings by the server's locale.
  local a, b = table_in(entry), table_in(than)
  for i = 1, #b do
    local x, y = string.byte(a, i) or 0, string.byte(b, i)
    if x ~= y then return x < y end
  end
  return false
end
