-- KEYS: a review. ARGV: its JSON or a word for its state, and how many milliseconds to keep that.
-- A finished review is never replaced, by a late renewal or by another node's failure.
if (redis.call('GET', KEYS[1]) or ''):sub(1, 1) ~= '{' then
  redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
end
