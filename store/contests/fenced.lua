-- Runs one command, unless the program has changed since it was read. That keeps a slow
-- server from writing to a period that others have finished with.
--
-- KEYS[1] the fence   ARGV[1] the revision
-- KEYS[2] the key     ARGV[2] the command
--                     ARGV[3…] its arguments
--
-- Returns 0 if the fence differs, else 1.

if redis.call('GET', KEYS[1]) ~= ARGV[1] then
  return 0
end
redis.call(ARGV[2], KEYS[2], unpack(ARGV, 3))
return 1
