package store

import "daymark/internal/checkin"

// The index is every key that derives from users' records. What a record puts
// there is a function of that record alone, so a commit writes the difference
// between two records, and verify can rebuild it all.

// index adds the steps that take the index from one record to the next.
func (c *commit) index(before, after *checkin.Record, today checkin.Day) {
	part, chunk := c.partition, c.record.number/c.program.store.chunkBits

	if had, has := !before.WrittenAt.IsZero(), !after.WrittenAt.IsZero(); has && !had {
		c.step("id", part.idsKey(c.record.number/idsPerBlock), c.userID)
	} else if had && !has {
		c.step("id", part.idsKey(c.record.number/idsPerBlock), "")
	}

	for day := range after.CheckedIn.Minus(before.CheckedIn).All() {
		c.step("came", part.dayKey(day, chunk), dayField(day))
	}
	for day := range before.CheckedIn.Minus(after.CheckedIn).All() {
		c.step("left", part.dayKey(day, chunk), dayField(day))
	}
	if had, has := !before.CheckedIn.Empty(), !after.CheckedIn.Empty(); has && !had {
		c.step("bit", part.everyoneKey(chunk), "1")
	} else if had && !has {
		c.step("bit", part.everyoneKey(chunk), "0")
	}
	was, had := firstDay(before)
	is, has := firstDay(after)
	if had && (!has || is != was) {
		c.step("bit", part.firstKey(was, chunk), "0")
	}
	if has && (!had || is != was) {
		c.step("bit", part.firstKey(is, chunk), "1")
	}

	for _, board := range c.program.keptBoards(today) {
		if was, is := memberOf(board, c.userID, before), memberOf(board, c.userID, after); was != is {
			c.step("move", part.boardKey(board), was, is)
		}
	}
}

// firstDay returns the day whose bitmap of first check-ins holds the user.
func firstDay(r *checkin.Record) (checkin.Day, bool) {
	if r.CheckedIn.Empty() || r.FirstDayUnknown || r.Erasing {
		return 0, false
	}
	return r.CheckedIn.Span().From, true
}

// furthestAhead is how many dates a user's own can be after the program's.
const furthestAhead = 2

// keptBoards returns the boards that writes keep up: those that are on and can
// be read today or later, and always the live set, which the sweeper needs.
func (p *Program) keptBoards(today checkin.Day) []checkin.Board {
	boards := append(make([]checkin.Board, 0, 12), checkin.Board{By: checkin.ByCurrentStreak})
	for _, by := range checkin.Rankings {
		if by == checkin.ByCurrentStreak || !p.Ranks(by) {
			continue
		}
		unit, dated := by.Unit()
		if !dated {
			boards = append(boards, checkin.Board{By: by})
			continue
		}
		for period := unit.Previous(unit.Period(today)); period.From <= today+furthestAhead; period = unit.Next(period) {
			boards = append(boards, checkin.Board{By: by, Day: period.From})
		}
	}
	return boards
}
