-- keys: lists. Returns, of each, up to `most` entries beyond `after` ('' for the first page).
local function one(keys, after, most, newest_first)
  local pages = {}
  for _, key in ipairs(keys) do
    local page
    if newest_first then
      local start = after == '' and '+' or '(' .. after
      page = redis.call('ZRANGE', key, start, '-', 'BYLEX', 'REV', 'LIMIT', 0, most)
    else
      page = redis.call('ZRANGE', key, '(' .. after, '+', 'BYLEX', 'LIMIT', 0, most)
    end
    pages[#pages + 1] = page
  end
  return pages
end
