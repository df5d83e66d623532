-- Writes a user's record, its events and all that derives from it, unless the
-- record or the program's rules have changed since they were read.
--
-- KEYS[1] the fence        ARGV[1] the revision of the rules
-- KEYS[2] the record       ARGV[2] as it was read, or '' for none
--                          ARGV[3] as it will be, less its number; '' deletes it
-- KEYS[3] the receipt      ARGV[4] as it was read, or '' for none
--                          ARGV[5] as it will be
--                          ARGV[6] the seconds that it is kept for
-- KEYS[4] the next number  ARGV[7] the user's number; for a new user, the one expected
-- KEYS[5] the day counts   ARGV[8] the bits in a chunk
-- KEYS[6] the events       ARGV[9] how many events follow, one argument each
--
-- Each further key is a step, with three arguments:
--   move  old member or '', new member or ''   in a sorted set
--   bit   0 or 1, unused                       at the user's number
--   day   0 or 1, the day                      the same, and counts it
--   id    user id or '', unused                in the user's block of ids
--   memo  token, unused
--
-- Returns 0 on a conflict, else 1 or the error of a step that failed.

local found = redis.call('MGET', KEYS[1], KEYS[2], KEYS[3])
if found[3] == ARGV[5] then
  return 1 -- Sent again after its reply was lost.
elseif found[1] ~= ARGV[1] or (found[2] or '') ~= ARGV[2] or (found[3] or '') ~= ARGV[4] then
  return 0
end

local number, chunkBits, blockSize = tonumber(ARGV[7]), tonumber(ARGV[8]), 128
local isNew = ARGV[2] == '' and ARGV[3] ~= ''
if isNew then
  -- Any number will do that belongs in the same keys as the one expected.
  local expected = number
  number = tonumber(redis.call('GET', KEYS[4]) or 0)
  if number - number % chunkBits ~= expected - expected % chunkBits
    or number - number % blockSize ~= expected - expected % blockSize then
    return 0
  end
end

-- A full Redis refuses only a script's first write, so nothing is left half done.
local at = 10 + tonumber(ARGV[9])
for i = 10, at - 1 do
  redis.call('XADD', KEYS[6], '*', 'e', ARGV[i])
end
redis.call('SET', KEYS[3], ARGV[5], 'EX', ARGV[6])
if isNew then
  redis.call('INCR', KEYS[4])
  redis.call('SET', KEYS[2], ARGV[3] .. number)
elseif ARGV[3] ~= '' then
  redis.call('SET', KEYS[2], ARGV[3] .. ARGV[7])
else
  redis.call('UNLINK', KEYS[2])
end

-- A script is not rolled back, so one damaged key must not stop the other steps.
local result = 1
local function try(...)
  local reply = redis.pcall(...)
  if type(reply) == 'table' and reply.err then
    result = reply.err
  end
end

local offset = tostring(number % chunkBits)
for i = 7, #KEYS do
  local key, step, a, b = KEYS[i], ARGV[at], ARGV[at + 1], ARGV[at + 2]
  at = at + 3
  if step == 'move' then
    if a ~= '' then try('ZREM', key, a) end
    if b ~= '' then try('ZADD', key, '0', b) end
  elseif step == 'day' or step == 'bit' then
    -- Redis doubles a string that it grows, so a chunk that will fill is made whole.
    if number >= chunkBits and redis.call('EXISTS', key) == 0 then
      try('SETBIT', key, chunkBits - 1, '0')
    end
    try('SETBIT', key, offset, a)
    if step == 'day' then try('HINCRBY', KEYS[5], b, a == '1' and '1' or '-1') end
  elseif step == 'id' and a ~= '' then
    try('HSET', key, number % blockSize, a)
  elseif step == 'id' then
    try('HDEL', key, number % blockSize)
  elseif step == 'memo' then
    try('SET', key, a)
  end
end
return result
