-- Finds out whether the data that a server last saw has vanished, and marks that.
-- It has not if a restore has brought it back, or an operator has accepted the loss.
--
-- KEYS[1] the origin
-- KEYS[2] the mark of a loss
-- KEYS[3] the origins that were restored
-- KEYS[4] the origins whose loss was accepted
-- ARGV[1] the origin that the server last saw
-- ARGV[2] 1 to set the mark
--
-- Returns nil if the data has vanished, else its origin now, or '' for none.

local origin = redis.call('GET', KEYS[1]) or ''
if origin == ARGV[1] or redis.call('HEXISTS', KEYS[3], ARGV[1]) == 1 or redis.call('SISMEMBER', KEYS[4], ARGV[1]) == 1 then
  return origin
end
if ARGV[2] == '1' then
  redis.call('SET', KEYS[2], ARGV[1], 'NX')
end
return false
