-- Reads the counts and the reservations at one moment.
--
-- KEYS[1] the counts of what is gone   KEYS[2] the reservations
--
-- Returns both hashes, each as fields and values in turn.

return { redis.call('HGETALL', KEYS[1]), redis.call('HGETALL', KEYS[2]) }
