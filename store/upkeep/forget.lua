-- Deletes fields of a hash, but not one that has changed since it was read.
--
-- KEYS[1] the hash
-- ARGV    each field, and then its value as it was read
--
-- Returns nothing.

for i = 1, #ARGV, 2 do
  if redis.call('HGET', KEYS[1], ARGV[i]) == ARGV[i + 1] then
    redis.call('HDEL', KEYS[1], ARGV[i])
  end
end
