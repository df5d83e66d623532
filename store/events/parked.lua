-- Parks events, unless the caller has lost the lease, as when the backlog was dropped.
--
-- KEYS[1] the lease          ARGV[1]  the caller's name
-- KEYS[2] the parked events  ARGV[2…] the members to add
--
-- Returns 1 if they are parked, else 0.

if redis.call('GET', KEYS[1]) ~= ARGV[1] then
  return 0
end
for i = 2, #ARGV do
  redis.call('ZADD', KEYS[2], '0', ARGV[i])
end
return 1
