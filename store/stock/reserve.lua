-- Reserves a unit of a gift, and of the first of its prizes that is left.
--
-- KEYS[1] the counts of what is gone   ARGV[1] the claim's id
-- KEYS[2] the reservations             ARGV[2] the start of a new reservation's text
--                                      ARGV[3] the gift's field, ARGV[4] its stock or ''
-- Each further pair of arguments is a prize's field, and its stock or ''.
--
-- Returns the claim's reservation, which may be an earlier one, or '' if nothing is
-- left. Its lines are the start with a serial number, the place of the prize from 1
-- or 0 for none, and each field that was counted. One that counted none is not kept.

local found = redis.call('HGET', KEYS[2], ARGV[1])
if found then
  return found
end

local counted = {}

local function take(at)
  if ARGV[at + 1] == '' then
    return true
  elseif tonumber(redis.call('HGET', KEYS[1], ARGV[at]) or '0') >= tonumber(ARGV[at + 1]) then
    return false
  end
  counted[#counted + 1] = ARGV[at]
  return true
end

if not take(3) then
  return ''
end
local place, prizes = 0, (#ARGV - 4) / 2
for i = 1, prizes do
  if take(3 + 2 * i) then
    place = i
    break
  end
end
if place == 0 and prizes > 0 then
  return ''
elseif #counted == 0 then
  return ARGV[2] .. '\n' .. place
end

-- The serial number keeps a late copy of this call from making the same reservation again.
local text = ARGV[2] .. redis.call('HINCRBY', KEYS[2], 'serial', 1) .. '\n' .. place
for _, field in ipairs(counted) do
  redis.call('HINCRBY', KEYS[1], field, 1)
  text = text .. '\n' .. field
end
redis.call('HSET', KEYS[2], ARGV[1], text)
return text
