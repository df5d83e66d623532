-- Puts an entry without its user in the place of the entry with them.
--
-- KEYS[1] a part of the audit
-- ARGV[1] the start of the entry's member, as a lower bound
-- ARGV[2] an upper bound for it
-- ARGV[3] the new member
-- ARGV[4] the member in the user's index

redis.call('ZREMRANGEBYLEX', KEYS[1], ARGV[1], ARGV[2])
redis.call('ZADD', KEYS[1], 0, ARGV[3])
return redis.call('ZREM', KEYS[1], ARGV[4])
