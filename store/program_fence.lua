-- Moves a fence to a new revision, unless someone else has moved it.
--
-- KEYS[1] the fence
-- ARGV[1] its revision as it was read, or '' for none
-- ARGV[2] the new revision
--
-- Returns nothing.

if (redis.call('GET', KEYS[1]) or '') == ARGV[1] then
  redis.call('SET', KEYS[1], ARGV[2])
end
