-- Takes a generation out of the trash if it is a program's. A write that is
-- delayed can put it there after the program has appeared.
--
-- KEYS[1] the programs
-- KEYS[2] the trash
-- ARGV[1] a generation in the trash
--
-- Returns 1 if no definition names it, so that its keys may go, else 0.

for _, definition in ipairs(redis.call('HVALS', KEYS[1])) do
  if string.find(definition, '"generation":"' .. ARGV[1] .. '"', 1, true) then
    -- A pending change may yet be dropped, and its generation is then to be freed.
    if not string.find(definition, '"pending":', 1, true) then
      redis.call('ZREM', KEYS[2], ARGV[1])
    end
    return 0
  end
end
return 1
