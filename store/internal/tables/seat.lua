-- Takes the next free seat in a tier, unless this user has just taken one.
--
-- KEYS[1] the period's seats   ARGV[1] the tier
-- KEYS[2] the user's seat      ARGV[2] the seats in a cohort
--                              ARGV[3] the seconds that the user's seat is remembered for
--
-- Returns the cohort's number, from 1.

local taken = redis.call('GET', KEYS[2])
if taken then
  return tonumber(taken)
end

local tier = ARGV[1]
local found = redis.call('HMGET', KEYS[1], tier, tier .. ':last', tier .. ':all')
local cohort, last, all = tonumber(found[1] or 1), tonumber(found[2] or 0), tonumber(found[3] or 0)
if last >= tonumber(ARGV[2]) then
  cohort, last = cohort + 1, 0
end
redis.call('HSET', KEYS[1], tier, cohort, tier .. ':last', last + 1, tier .. ':all', all + 1)
redis.call('SET', KEYS[2], cohort, 'EX', ARGV[3])
return cohort
