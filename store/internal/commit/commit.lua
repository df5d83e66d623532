-- Makes the writes of some users: all of them, or none if anything that one has
-- read has changed since.
--
-- KEYS[1] is the guard, and ARGV[1] this call's number, which is above all that the
-- guard has had. ARGV[2…6] count the entries of the five lists that follow:
--
--   List       Key          Arguments
--   records    the record   as it was read, or '' for none
--   fences     the fence    the revision of the rules
--   checks     a hash       a field, '=' or '<', and a value; a missing field is '' or 0
--   newcomers  next number  which write it is, the number expected, and the end of
--                           the numbers that belong in the same keys
--   streams    the stream   a count, and so many events
--
-- Then come the records as they will be ('' deletes one; a newcomer's lacks its
-- number). Each write then has the user's id and two counts: of its scores, each for
-- the id in a sorted set, and of its steps, each on one key:
--
--   bit    offset, 0 or 1                      a newcomer's offset moves with their number
--   cell   place, value                        in a hash; the place moves likewise
--   whole  last offset                         makes a bitmap that is missing
--   do     command, count, those arguments
--
-- The keys that are left are hashes, each with a field and a number to add to it.
--
-- Returns 0 on a conflict, 2 if a '<' fails, else 1 or the error of a step that failed.

-- Every check-in runs this, and Lua looks a global up at each use.
local KEYS, ARGV, call, try, type = KEYS, ARGV, redis.call, redis.pcall, type

local writes = tonumber(ARGV[2])
local k = 1 + writes + ARGV[3] -- The last key that has been used.
local at = 6 + k -- The next argument.

local found = call('MGET', unpack(KEYS, 1, k))
if found[1] and tonumber(found[1]) >= tonumber(ARGV[1]) then
  return 1 -- Sent again after its reply was lost.
end
for i = 2, k do
  if (found[i] or '') ~= ARGV[5 + i] then
    return 0
  end
end

for _ = 1, tonumber(ARGV[4]) do
  local held, relation, value = call('HGET', KEYS[k + 1], ARGV[at]), ARGV[at + 1], ARGV[at + 2]
  if relation == '=' and (held or '') ~= value then
    return 0
  elseif relation == '<' and tonumber(held or '0') >= tonumber(value) then
    return 2
  end
  k, at = k + 1, at + 3
end

local nexts, numbers, shifts = {}, {}, {}
for _ = 1, tonumber(ARGV[5]) do
  local key, write, expected = KEYS[k + 1], tonumber(ARGV[at]), tonumber(ARGV[at + 1])
  local number = nexts[key] or tonumber(call('GET', key) or '0')
  if number < expected or number >= tonumber(ARGV[at + 2]) then
    return 0
  end
  nexts[key], numbers[write], shifts[write] = number + 1, number, number - expected
  k, at = k + 1, at + 3
end

-- A full Redis refuses only a script's first write, so only a damaged stream can stop this halfway.
local added = {}
for _ = 1, tonumber(ARGV[6]) do
  local stream, last = KEYS[k + 1], at + ARGV[at]
  for i = at + 1, last do
    local id = try('XADD', stream, '*', 'e', ARGV[i])
    if type(id) == 'table' then
      for j = 1, #added, 2 do
        call('XDEL', added[j], added[j + 1])
      end
      return id
    end
    local size = #added
    added[size + 1], added[size + 2] = stream, id
  end
  k, at = k + 1, last + 1
end

local strings = { KEYS[1], ARGV[1] }
for write = 1, writes do
  local record, size = ARGV[at + write - 1], #strings
  if record ~= '' then
    strings[size + 1], strings[size + 2] = KEYS[1 + write], numbers[write] and record .. numbers[write] or record
  end
end
call('MSET', unpack(strings))
for key, number in pairs(nexts) do
  call('SET', key, number)
end
for write = 1, writes do
  if ARGV[at + write - 1] == '' then
    call('UNLINK', KEYS[1 + write])
  end
end
at = at + writes

-- A script is not rolled back, so one damaged key must not stop the other commands.
local result = 1
local function note(reply)
  if type(reply) == 'table' and reply.err then
    result = reply.err
  end
end

for write = 1, writes do
  local userID, scores, steps, shift = ARGV[at], tonumber(ARGV[at + 1]), tonumber(ARGV[at + 2]), shifts[write]
  for i = 1, scores do
    note(try('ZADD', KEYS[k + i], ARGV[at + 2 + i], userID))
  end
  k, at = k + scores, at + 3 + scores
  for i = k + 1, k + steps do
    local key, step, value, reply = KEYS[i], ARGV[at], ARGV[at + 1], nil
    if step == 'bit' then
      reply, at = try('SETBIT', key, shift and value + shift or value, ARGV[at + 2]), at + 3
    elseif step == 'cell' then
      reply, at = try('HSET', key, shift and value + shift or value, ARGV[at + 2]), at + 3
    elseif step == 'whole' then
      reply, at = call('EXISTS', key) == 0 and try('SETBIT', key, value, '0'), at + 2
    else
      local stop = at + 2 + ARGV[at + 2]
      reply, at = try(value, key, unpack(ARGV, at + 3, stop)), stop + 1
    end
    note(reply)
  end
  k = k + steps
end
for i = k + 1, #KEYS do
  note(try('HINCRBY', KEYS[i], ARGV[at], ARGV[at + 1]))
  at = at + 2
end
return result
