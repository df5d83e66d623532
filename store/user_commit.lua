-- Writes a user's record, its events and all that derives from it, unless the
-- record or the program's rules have changed since they were read.
--
-- KEYS[1] the fence        ARGV[1] the revision of the rules
-- KEYS[2] the record       ARGV[2] as it was read, or '' for none
--                          ARGV[3] as it will be, less its number; '' deletes it
-- KEYS[3] the guard        ARGV[4] the write's number, which is above all that the guard has had
-- KEYS[4] the next number  ARGV[5] the user's number; for a new user, the one expected
--                          ARGV[6] the bits in a chunk
-- KEYS[5] the day counts   ARGV[7] the ids in a block
-- KEYS[6] the events       ARGV[8] the user's id
--                          ARGV[9] how many events follow, one argument each
--
-- Each further key is a step, with its name and then its arguments:
--   rank  score                                of the user's id, in a sorted set
--   drop  member                               from a sorted set
--   came  the day                              sets the user's bit, and counts it
--   left  the day                              undoes that
--   bit   0 or 1                               at the user's number
--   cell  value or ''                          in the user's block of a column
--   memo  token
--   add   field, number                        in a hash
--   push  how many, and those entries          each at the head of a list
--   keep  how many                             of a list's entries, from its head
--   do    command, how many, those arguments   any command on the key
--   quota field, limit                         counts an idempotency key; the first step, if it is there
--
-- The last argument says how many keys follow the steps. Each is a hash, with a
-- field and the value that it must have, or '' for none.
--
-- Returns 0 on a conflict, 2 if the quota is used up, else 1 or the error of a
-- step that failed.

-- Every check-in runs this, and Lua looks a global up at each use.
local KEYS, ARGV, call, try, type = KEYS, ARGV, redis.call, redis.pcall, type

local found = call('MGET', KEYS[1], KEYS[2], KEYS[3])
if found[3] and tonumber(found[3]) >= tonumber(ARGV[4]) then
  return 1 -- Sent again after its reply was lost.
elseif found[1] ~= ARGV[1] or (found[2] or '') ~= ARGV[2] then
  return 0
end

local expected = tonumber(ARGV[#ARGV])
for i = 1, expected do
  if (call('HGET', KEYS[#KEYS + 1 - i], ARGV[#ARGV - 2 * i]) or '') ~= ARGV[#ARGV + 1 - 2 * i] then
    return 0
  end
end

local digits, chunkBits, blockSize = ARGV[5], tonumber(ARGV[6]), ARGV[7]
local number, isNew = tonumber(digits), ARGV[2] == '' and ARGV[3] ~= ''
if isNew then
  -- Any number will do that belongs in the same keys as the one expected.
  local guess = number
  digits = call('GET', KEYS[4]) or '0'
  number = tonumber(digits)
  if number - number % chunkBits ~= guess - guess % chunkBits
    or number - number % blockSize ~= guess - guess % blockSize then
    return 0
  end
end

local at = 10 + ARGV[9]
if ARGV[at] == 'quota' and tonumber(call('HGET', KEYS[7], ARGV[at + 1]) or '0') >= tonumber(ARGV[at + 2]) then
  return 2
end

-- A full Redis refuses only a script's first write, so nothing is left half done.
for i = 10, at - 1 do
  call('XADD', KEYS[6], '*', 'e', ARGV[i])
end
if isNew then
  call('INCR', KEYS[4])
end
if ARGV[3] ~= '' then
  call('MSET', KEYS[2], ARGV[3] .. digits, KEYS[3], ARGV[4])
else
  call('SET', KEYS[3], ARGV[4])
  call('UNLINK', KEYS[2])
end

-- A script is not rolled back, so one damaged key must not stop the other steps.
local result = 1
local offset = number < chunkBits and digits or tostring(number % chunkBits)
for i = 7, #KEYS - expected do
  local key, step, value = KEYS[i], ARGV[at], ARGV[at + 1]
  local reply, counted
  at = at + 2
  if step == 'rank' then
    reply = try('ZADD', key, value, ARGV[8])
  elseif step == 'drop' then
    reply = try('ZREM', key, value)
  elseif step == 'came' or step == 'left' or step == 'bit' then
    -- Redis doubles a string that it grows, so a chunk that will fill is made whole.
    if number >= chunkBits and call('EXISTS', key) == 0 then
      try('SETBIT', key, chunkBits - 1, '0')
    end
    if step == 'came' then
      reply, counted = try('SETBIT', key, offset, '1'), try('HINCRBY', KEYS[5], value, '1')
    elseif step == 'left' then
      reply, counted = try('SETBIT', key, offset, '0'), try('HINCRBY', KEYS[5], value, '-1')
    else
      reply = try('SETBIT', key, offset, value)
    end
  elseif step == 'cell' and value ~= '' then
    reply = try('HSET', key, number % blockSize, value)
  elseif step == 'cell' then
    reply = try('HDEL', key, number % blockSize)
  elseif step == 'memo' then
    reply = try('SET', key, value)
  elseif step == 'add' then
    reply, at = try('HINCRBY', key, value, ARGV[at]), at + 1
  elseif step == 'push' then
    reply, at = try('LPUSH', key, unpack(ARGV, at, at + value - 1)), at + value
  elseif step == 'keep' and value ~= '0' then
    reply = try('LTRIM', key, '0', value - 1)
  elseif step == 'keep' then
    reply = try('UNLINK', key)
  elseif step == 'do' then
    reply, at = try(value, key, unpack(ARGV, at + 1, at + ARGV[at])), at + 1 + ARGV[at]
  elseif step == 'quota' then
    reply, at = try('HINCRBY', key, value, '1'), at + 1
  end
  result = type(reply) == 'table' and reply.err or type(counted) == 'table' and counted.err or result
end
return result
