-- ARGV[4]: a cursor, or '' to begin. ARGV[5]: the most entries to give.
-- Returns that cursor and the entries after it, or nil if any of those has been dropped.
local after = ARGV[4] == '' and floor or ARGV[4]
local time, sequence = cursor_parts(after)
local floor_time, floor_sequence = cursor_parts(floor)
if time < floor_time or (time == floor_time and sequence < floor_sequence) then return nil end
return { after, redis.call('XRANGE', feed, '(' .. after, '+', 'COUNT', ARGV[5]) }
