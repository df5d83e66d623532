-- Unlinks boards, unless the rules have changed, which may have turned them on.
--
-- KEYS[1]  the fence
-- KEYS[2…] the boards
-- ARGV[1]  the revision of the rules
--
-- Returns 1 if they are gone, else 0.

if redis.call('GET', KEYS[1]) ~= ARGV[1] then
  return 0
end
for i = 2, #KEYS do
  redis.call('UNLINK', KEYS[i])
end
return 1
