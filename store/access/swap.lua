-- Replaces a key or a person, unless someone else has.
--
-- KEYS[1] the keys and people
-- KEYS[2] the audit
-- ARGV[1] the name
-- ARGV[2] its value as it was read, or '' for none
-- ARGV[3] its new value, or '' to delete it
-- ARGV[4] the field of the version
-- ARGV[5] the new version
-- Each further argument is a member for the audit.
--
-- Returns 1 if the new value is in place, else 0.

local current = redis.call('HGET', KEYS[1], ARGV[1]) or ''
if current == ARGV[3] then
  return 1
elseif current ~= ARGV[2] then
  return 0
end

redis.call('HSET', KEYS[1], ARGV[4], ARGV[5])
if ARGV[3] == '' then
  redis.call('HDEL', KEYS[1], ARGV[1])
else
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
end
for i = 6, #ARGV do
  redis.call('ZADD', KEYS[2], 0, ARGV[i])
end
return 1
