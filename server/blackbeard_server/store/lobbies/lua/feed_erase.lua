-- One bounded step in erasing players from a feed. A stream's entries cannot be changed, so a pass
-- reads the feed until it meets one of them, then copies it with the same cursors, and at last puts
-- the copy in its place. Any node may take the next step, and one pass serves all who were waiting.
-- KEYS[4] to KEYS[7]: the ids that wait for a pass, the ids of this pass, its progress, the copy.
-- ARGV[4]: a player's id. ARGV[5]: 1 to add it to those waiting. ARGV[6]: the name to show, as
-- JSON. ARGV[7]: how many entries a step reads.
-- Returns 1 if the player has been erased, and 0 if more steps are needed.
local waiting, erasing, progress, copy = KEYS[4], KEYS[5], KEYS[6], KEYS[7]
local player, most = ARGV[4], tonumber(ARGV[7])

-- As text, since cjson would not give a lobby's metadata back as it was.
local function erased(notice)
  local plain = string.gsub(notice, '\\.', '__') -- Now each quotation mark bounds a string.
  local parts, kept = {}, 1
  for id, from, value in string.gmatch(plain, '"id":"([%w_]+)","name":()"[^"]*","external_id":()') do
    local after = string.match(plain, '^"[^"]*"()', value) or string.match(plain, '^null()', value)
    if after and redis.call('SISMEMBER', erasing, id) == 1 then
      parts[#parts + 1] = string.sub(notice, kept, from - 1) .. ARGV[6] .. ',"external_id":null'
      kept = after
    end
  end
  return table.concat(parts) .. string.sub(notice, kept)
end

local function step()
  local after, copying = unpack(redis.call('HMGET', progress, 'after', 'copying'))
  local entries = redis.call('XRANGE', feed, after and '(' .. after or '-', '+', 'COUNT', most)
  for _, entry in ipairs(entries) do
    local notice = erased(entry[2][2])
    if copying then
      redis.call('XADD', copy, entry[1], 'notice', notice)
    elseif notice ~= entry[2][2] then
      redis.call('HSET', progress, 'after', '0-0', 'copying', 1)
      return
    end
  end
  if #entries == most then
    redis.call('HSET', progress, 'after', entries[most][1])
    return
  end
  if redis.call('EXISTS', copy) == 1 then
    redis.call('XTRIM', copy, 'MINID', oldest)
    redis.call('UNLINK', feed)
    redis.call('RENAME', copy, feed)
    redis.call('PEXPIRE', feed, ttl)
  end
  redis.call('UNLINK', erasing, progress)
end

if ARGV[5] == '1' then redis.call('SADD', waiting, player) end
if redis.call('EXISTS', erasing) == 0 and redis.call('EXISTS', waiting) == 1 then
  redis.call('UNLINK', progress, copy)
  redis.call('RENAME', waiting, erasing)
end
if redis.call('EXISTS', erasing) == 1 then step() end
for i = 4, 7 do redis.call('PEXPIRE', KEYS[i], keep) end
return 1 - math.max(redis.call('SISMEMBER', waiting, player), redis.call('SISMEMBER', erasing, player))
