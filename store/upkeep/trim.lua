-- Drops a stream's oldest events, and marks how far it went, so that a reader
-- can tell that they missed some.
--
-- KEYS[1] the events           ARGV[1] the last Unix millisecond to drop
-- KEYS[2] the mark             ARGV[2] the most events to drop
-- KEYS[3] the webhook's state  ARGV[3] 1 to keep those that are undelivered, else 0
-- KEYS[4] the parked events
--
-- Returns how many it dropped.

local last, position = ARGV[1], redis.call('HGET', KEYS[3], 'position') or '0-0'
if tonumber(string.match(position, '%d+')) <= tonumber(last) then
  if ARGV[3] == '1' then
    last = position
  else
    -- No parked event is newer than the position.
    redis.call('UNLINK', KEYS[4])
  end
end

local old = redis.call('XRANGE', KEYS[1], '-', last, 'COUNT', ARGV[2])
if #old > 0 then
  redis.call('XTRIM', KEYS[1], 'MAXLEN', redis.call('XLEN', KEYS[1]) - #old)
  redis.call('SET', KEYS[2], old[#old][1])
end
return #old
