-- Takes a generation out of the trash if it is a program's. A write that is
-- delayed can put it there after the program has appeared.
--
-- KEYS[1] the programs
-- KEYS[2] the trash
-- ARGV[1] a generation in the trash
--
-- Returns 1 if no definition names it, so that its keys may go, else 0.

for _, text in ipairs(redis.call('HVALS', KEYS[1])) do
  local readable, definition = pcall(cjson.decode, text)
  if readable and type(definition) == 'table' then
    if definition.generation == ARGV[1] then
      redis.call('ZREM', KEYS[2], ARGV[1])
      return 0
    end
    -- A pending change may yet be dropped, so its generation stays in the trash.
    if type(definition.pending) == 'table' and definition.pending.generation == ARGV[1] then
      return 0
    end
  end
end
return 1
