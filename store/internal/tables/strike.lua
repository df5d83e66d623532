-- Replaces a user's id in a final table, if the table has it.
--
-- KEYS[1] the period's results   ARGV[1] the table
--                                ARGV[2] the id, as the table spells it
--                                ARGV[3] what takes its place
--
-- Returns nothing.

local text = redis.call('HGET', KEYS[1], ARGV[1]) or ''
local first, last = string.find(text, ARGV[2], 1, true)
if first then
  redis.call('HSET', KEYS[1], ARGV[1], string.sub(text, 1, first - 1) .. ARGV[3] .. string.sub(text, last + 1))
end
