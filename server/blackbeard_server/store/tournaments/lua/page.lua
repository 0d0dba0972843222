-- keys: lists. Returns, of each, the newest `most` cursors before `after` ('' for the first page).
local function one(keys, after, most)
  local cursors, start = {}, after == '' and '+' or '(' .. after
  for _, key in ipairs(keys) do
    for _, cursor in ipairs(redis.call('ZRANGE', key, start, '-', 'BYLEX', 'REV', 'LIMIT', 0, most)) do
      cursors[#cursors + 1] = cursor
    end
  end
  return cursors
end
