-- Reads one partition of a board at one instant. Its members sort by a group and
-- then by standing, and each group is read without passing over any member.
--
-- KEYS[1]   the sorted set
-- ARGV[1]   the bytes in a group; 0 where all members are in one
-- ARGV[2,3] the range that holds the groups to read, as for ZRANGEBYLEX
-- ARGV[4]   '1' to read the groups of hidden users too
-- ARGV[5]   a standing, the pivot
-- ARGV[6,7] how many standings to take from each group before and after the pivot
-- ARGV[8…]  standings to count up to
--
-- Returns the standings taken, in no order, and how many sort before each of ARGV[8…].

local key, width, from, pivot = KEYS[1], tonumber(ARGV[1]), ARGV[2], ARGV[5]
local taken, counts = {}, {}
for i = 8, #ARGV do
  counts[i - 7] = 0
end

local function take(command, start, stop, limit)
  if limit ~= '0' then
    for _, member in ipairs(redis.call(command, key, start, stop, 'LIMIT', 0, limit)) do
      taken[#taken + 1] = string.sub(member, width + 1)
    end
  end
end

local function read(group)
  take('ZREVRANGEBYLEX', '(' .. group .. pivot, '[' .. group, ARGV[6])
  take('ZRANGEBYLEX', '(' .. group .. pivot, '(' .. group .. '\128', ARGV[7])
  for i = 8, #ARGV do
    counts[i - 7] = counts[i - 7] + redis.call('ZLEXCOUNT', key, '[' .. group, '(' .. group .. ARGV[i])
  end
end

while true do
  local head = redis.call('ZRANGEBYLEX', key, from, ARGV[3], 'LIMIT', 0, 1)[1]
  if not head then
    return { taken, counts }
  end
  local group = string.sub(head, 1, width)
  if (string.byte(head, width + 1) or 128) >= 128 then
    from = '(' .. head -- No standing starts so: step over a damaged member.
  else
    from = '[' .. group .. '\128'
    if ARGV[4] == '1' or string.sub(group, -1) ~= '\1' then
      read(group)
    end
  end
end
