-- KEYS[1] names the quick-match table now filling. ARGV: a fresh id, an id found closed, a TTL.
-- Returns the id to join, which is the fresh one if there is none or it is the closed one.
local id = redis.call('GET', KEYS[1])
if not id or id == ARGV[2] then id = ARGV[1] end
redis.call('SET', KEYS[1], id, 'PX', ARGV[3])
return id
