-- Stores how far catching up has come in a partition, unless the rules have
-- changed since they were read.
--
-- KEYS[1] the fence     ARGV[1] the revision of the rules
-- KEYS[2] the progress  ARGV[2] its new value
--
-- Returns 1 if it was stored, else 0.

if redis.call('GET', KEYS[1]) ~= ARGV[1] then
  return 0
end
redis.call('SET', KEYS[2], ARGV[2])
return 1
