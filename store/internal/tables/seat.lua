-- Gives each of some users the next free seat in their tier, unless they have just had one.
--
-- KEYS[1] the period's seats   ARGV[1]  for how many seconds the latest seats are remembered
-- KEYS[2] the latest seats     ARGV[2]  how many of them are remembered
--                              ARGV[3…] for each user: their field of KEYS[2], their tier,
--                                       and the seats in a cohort
--
-- Returns the number of each user's cohort, from 1.

local fields = {}
for at = 3, #ARGV, 3 do
  fields[#fields + 1] = ARGV[at]
end
local cohorts = redis.call('HMGET', KEYS[2], unpack(fields))

local tiers, given = {}, {}
for i, field in ipairs(fields) do
  if not cohorts[i] then
    local name = ARGV[3 * i + 1]
    if not tiers[name] then
      local found = redis.call('HMGET', KEYS[1], name, name .. ':last', name .. ':all')
      tiers[name] = { cohort = found[1] or '1', last = tonumber(found[2] or 0), all = tonumber(found[3] or 0) }
    end
    local tier = tiers[name]
    if tier.last >= tonumber(ARGV[3 * i + 2]) then
      tier.cohort, tier.last = tostring(tier.cohort + 1), 0
    end
    tier.last, tier.all, cohorts[i] = tier.last + 1, tier.all + 1, tier.cohort
    given[#given + 1] = field
    given[#given + 1] = tier.cohort
  end
end
if #given == 0 then
  return cohorts
end

for name, tier in pairs(tiers) do
  redis.call('HSET', KEYS[1], name, tier.cohort, name .. ':last', tier.last, name .. ':all', tier.all)
end
local remembered = redis.call('HLEN', KEYS[2])
if remembered >= tonumber(ARGV[2]) then
  redis.call('UNLINK', KEYS[2])
  remembered = 0
end
redis.call('HSET', KEYS[2], unpack(given))
if remembered == 0 then
  redis.call('EXPIRE', KEYS[2], ARGV[1])
end
return cohorts
