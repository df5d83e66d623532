-- Reads some partitions of a board at one instant. A streak that has lapsed stays on
-- its board until it is swept, so those are looked up in the expiries and left out.
-- layout/member.go describes the scores.
--
-- KEYS      for each partition: the board and its expiries
-- ARGV[1]   where live streaks begin in the expiries; '' if nothing lapses
-- ARGV[2]   what a standing's tie holds more than a score
-- ARGV[3,4] a standing, the pivot, and the fraction of its user id
-- ARGV[5,6] how many users each partition should give up to the pivot, and after it
-- ARGV[7…]  ties to count up to, each with a fraction; in a table, a tie is a whole standing,
--           and its own user is counted too
--
-- Returns how many users sort before each tie. If users are wanted, a list follows
-- for each partition, which holds them with their scores, among others and in no order.

local call, floor = redis.call, math.floor
local liveFrom, bias, bandSize = tonumber(ARGV[1]), tonumber(ARGV[2]), 65536
local pivot, before, after = ARGV[3], tonumber(ARGV[5]), tonumber(ARGV[6])
local board, expiries -- Those of the partition that is being read.

local function scoreOf(standing)
  local a, b, c, d = string.byte(standing, 1, 4)
  return ((a * 256 + b) * 256 + c) * 256 + d - bias
end

-- Returns, for each band of users who are not hidden, what its scores hold more than the board's.
local function bandsBetween(from, to)
  local offsets = {}
  while true do
    local score = call('ZRANGEBYSCORE', expiries, from, to, 'WITHSCORES', 'LIMIT', '0', '1')[2]
    if not score then
      return offsets
    end
    local band = floor(tonumber(score) / bandSize)
    from = (band + 1) * bandSize
    if band % 2 == 0 then
      offsets[#offsets + 1] = from - 1
    end
  end
end

-- Returns the members round an index, and how many of them lie before it.
local function round(key, index, reach, ...)
  local first, last = math.max(0, index - before * reach), index + after * reach - 1
  return last >= first and call('ZRANGE', key, first, last, ...) or {}, index - first
end

-- Reads further than is wanted, and drops the lapsed. Returns nil if too few are left.
-- A streak's length is taken from its expiry, since Redis is slow to write out a score.
local function withoutLapsed(index, reach)
  local userIDs, earlier = round(board, index, reach)
  local live, liveEarlier = {}, 0
  for i, text in ipairs(#userIDs > 0 and call('ZMSCORE', expiries, unpack(userIDs)) or {}) do
    local expiry = tonumber(text or 0)
    if expiry >= liveFrom then
      live[#live + 1] = userIDs[i]
      live[#live + 1] = floor(expiry) % bandSize + 1 - bandSize
      liveEarlier = liveEarlier + (i <= earlier and 1 or 0)
    end
  end
  local enoughBefore = liveEarlier >= before or earlier == index
  local enoughAfter = #live / 2 - liveEarlier >= after or #userIDs - earlier < after * reach
  return enoughBefore and enoughAfter and live or nil
end

-- Where nearly all have lapsed, it is less work to read each band that has not.
local function fromLiveBands()
  local live, whole = {}, math.max(scoreOf(pivot), 1 - bandSize)
  for _, offset in ipairs(bandsBetween(liveFrom, 2 ^ 52)) do
    local found = round(expiries, place(expiries, offset + whole + ARGV[4], string.sub(pivot, 5)), 1, 'WITHSCORES')
    for i = 2, #found, 2 do
      local score = floor(tonumber(found[i])) - offset
      if score <= 0 and score > -bandSize then
        live[#live + 1] = found[i - 1]
        live[#live + 1] = score
      end
    end
  end
  return live
end

local function nearPivot(someLapsed)
  local atTop = #pivot == 4 -- It names no user.
  local index = atTop and 0 or place(board, scoreOf(pivot) + ARGV[4], string.sub(pivot, 5))
  if not someLapsed then
    return (round(board, index, 1, 'WITHSCORES'))
  end
  return withoutLapsed(index, 2) or withoutLapsed(index, 6) or withoutLapsed(index, 24) or fromLiveBands()
end

local ties, fractions, bounds, counts = {}, {}, {}, {}
for i = 1, (#ARGV - 6) / 2 do
  ties[i], fractions[i], counts[i] = ARGV[5 + 2 * i], ARGV[6 + 2 * i], 0
  bounds[i] = '(' .. scoreOf(ties[i])
end

local function countBefore(i)
  if #ties[i] == 4 then
    return call('ZCOUNT', board, '-inf', bounds[i])
  end
  return place(board, scoreOf(ties[i]) + fractions[i], string.sub(ties[i], 5))
end

local function count(lapsed)
  for i = 1, #ties do
    local users = countBefore(i)
    for band = 1, #lapsed do
      -- A board that was just turned on lacks some of the lapsed.
      local offset = lapsed[band]
      users = math.max(0, users - call('ZCOUNT', expiries, offset + 1 - bandSize, '(' .. offset + scoreOf(ties[i])))
    end
    counts[i] = counts[i] + users
  end
end

local reply = { counts }
for at = 1, #KEYS, 2 do
  board, expiries = KEYS[at], KEYS[at + 1]
  local lapsed = liveFrom and bandsBetween('0', '(' .. ARGV[1]) or {}
  count(lapsed)
  if before + after > 0 then
    reply[#reply + 1] = nearPivot(#lapsed > 0)
  end
end
return reply
