-- Counts all of a partition's events as delivered. It ends the lease, so that its
-- holder lets go of the events that it has read.
--
-- KEYS[1] the events
-- KEYS[2] the webhook's state
-- KEYS[3] the parked events
-- KEYS[4] the lease
--
-- Returns 1 if any event was waiting, else 0.

local dropped = redis.call('UNLINK', KEYS[3])
local newest = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if newest and redis.call('HGET', KEYS[2], 'position') ~= newest[1] then
  redis.call('HSET', KEYS[2], 'position', newest[1])
  dropped = 1
end
redis.call('UNLINK', KEYS[4])
return dropped
