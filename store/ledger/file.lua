-- Files some fields of one month. One that is filed already is passed over.
--
-- KEYS[1] the ledger   KEYS[2] the month's filed fields   KEYS[3] the number of filings
-- Each pair of arguments is a field, and the same field on the month's first day.
--
-- Returns the number of filings.

local filings = redis.call('INCR', KEYS[3])
for i = 1, #ARGV, 2 do
  local points = redis.call('HGET', KEYS[1], ARGV[i])
  if points then
    redis.call('HINCRBY', KEYS[2], ARGV[i], points)
    redis.call('HINCRBY', KEYS[1], ARGV[i + 1], points)
    redis.call('HDEL', KEYS[1], ARGV[i])
  end
end
return filings
