-- Replaces a program's definition, unless someone else has.
--
-- KEYS[1] the programs
-- KEYS[2] the trash
-- KEYS[3] the programs' lists of changes
-- KEYS[4] the marks of recent writes
-- KEYS[5] the origin
-- KEYS[6] the audit
-- KEYS[7] the numbers of partitions that programs have had
-- ARGV[1] the program's id
-- ARGV[2] its definition as it was read, or '' for none
-- ARGV[3] its new definition, or '' to delete it
-- ARGV[4] the new definition's generation, which leaves the trash
-- ARGV[5] a generation that goes into the trash, or ''
-- ARGV[6] when that one's keys may go, in Unix milliseconds
-- ARGV[7] the program's new list of changes, or '' to keep it
-- ARGV[8] a new token: the news, and the origin if there is none yet
-- ARGV[9] the field of the marks that holds the news
-- ARGV[10] the new definition's number of partitions
-- Each further argument is a member for the audit.
--
-- Returns 1 if the new definition is in place, else 0.

local current = redis.call('HGET', KEYS[1], ARGV[1]) or ''
if current == ARGV[3] then
  return 1
elseif current ~= ARGV[2] then
  return 0
end

if ARGV[3] == '' then
  redis.call('HDEL', KEYS[1], ARGV[1])
  redis.call('HDEL', KEYS[3], ARGV[1])
  redis.call('HDEL', KEYS[4], ARGV[1])
else
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
  redis.call('ZREM', KEYS[2], ARGV[4])
  redis.call('SET', KEYS[5], ARGV[8], 'NX')
  redis.call('SADD', KEYS[7], ARGV[10])
end
redis.call('HSET', KEYS[4], ARGV[9], ARGV[8])
if ARGV[7] ~= '' then
  redis.call('HSET', KEYS[3], ARGV[1], ARGV[7])
end
if ARGV[5] ~= '' then
  redis.call('ZADD', KEYS[2], ARGV[6], ARGV[5])
end
for i = 11, #ARGV do
  redis.call('ZADD', KEYS[6], 0, ARGV[i])
end
return 1
