-- Ends a reservation, unless it has ended already.
--
-- KEYS[1] the counts of what is gone   ARGV[1] the claim's id
-- KEYS[2] the reservations             ARGV[2] the reservation's text
-- Each further argument is a field whose unit goes back.
--
-- Returns 1.

if redis.call('HGET', KEYS[2], ARGV[1]) == ARGV[2] then
  redis.call('HDEL', KEYS[2], ARGV[1])
  for i = 3, #ARGV do
    redis.call('HINCRBY', KEYS[1], ARGV[i], -1)
  end
end
return 1
