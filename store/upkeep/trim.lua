-- Drops a stream's oldest events, and marks how far it went, so that a reader
-- can tell that they missed some.
--
-- KEYS[1] the events
-- KEYS[2] the mark
-- ARGV[1] the last Unix millisecond to drop
-- ARGV[2] the most events to drop
--
-- Returns how many it dropped.

local old = redis.call('XRANGE', KEYS[1], '-', ARGV[1], 'COUNT', ARGV[2])
if #old > 0 then
  redis.call('XTRIM', KEYS[1], 'MAXLEN', redis.call('XLEN', KEYS[1]) - #old)
  redis.call('SET', KEYS[2], old[#old][1])
end
return #old
