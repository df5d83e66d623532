-- Deletes receipts that have ended, but not one that has been replaced since it was read.
--
-- KEYS[1] the receipts
-- ARGV    each one's field, and then its value as it was read
--
-- Returns nothing.

for i = 1, #ARGV, 2 do
  if redis.call('HGET', KEYS[1], ARGV[i]) == ARGV[i + 1] then
    redis.call('HDEL', KEYS[1], ARGV[i])
  end
end
