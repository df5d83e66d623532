package naive

import "daymark/checkin/days"

func (u *User) restsLeft(day days.Day) int {
	left := u.world.Program.RestDaysPerWeek
	for other := u.world.startOf(days.UnitWeek, day); other <= u.world.endOf(days.UnitWeek, day); other++ {
		if u.rested[other] {
			left--
		}
	}
	return max(0, left)
}

// judgeAgain follows a change to the past from that day on, and returns the freezes that are left of it.
func (u *User) judgeAgain(before *User, from days.Day) (freezes int) {
	u.judgeBackwards()
	var freed []days.Day
	for day := from; day < u.today; day++ {
		if before.days[day] == frozen && u.days[day] != frozen && u.costsFreeze(day) {
			freezes++
		}
		if u.rested[day] && (u.days[day] != excused || u.isDayOff(day)) {
			delete(u.rested, day)
			freed = append(freed, day)
		}
	}
	for _, rest := range freed {
		for day := rest; day <= u.world.endOf(days.UnitWeek, rest); day++ {
			if u.days[day] == frozen && u.costsFreeze(day) && u.restsLeft(day) > 0 {
				u.days[day], u.rested[day] = excused, true
				freezes++
				break
			}
		}
	}
	for _, gap := range u.gaps() {
		rests, others := u.shareRests(gap)
		if gap[len(gap)-1] < u.world.startOf(days.UnitWeek, from)-7 || len(others) > freezes || len(others) > 0 && others[0] <= from {
			continue
		}
		for _, day := range rests {
			u.days[day], u.rested[day] = excused, true
		}
		for _, day := range others {
			u.days[day], u.paidSkips[day] = frozen, u.skipped[day]
			freezes--
		}
	}
	return freezes
}

// gaps returns the missed days between each counted day and the next, or today.
func (u *User) gaps() (gaps [][]days.Day) {
	first := u.firstCheckIn()
	if first == nil {
		return nil
	}
	var gap []days.Day
	for day := *first; day <= u.today; day++ {
		switch {
		case (u.counts(day) || day == u.today) && gap != nil:
			gaps, gap = append(gaps, gap), nil
		case !u.inRun(day) && day < u.today:
			gap = append(gap, day)
		}
	}
	return gaps
}

// shareRests parts a gap into the days that their weeks' allowance can cover, and the others.
func (u *User) shareRests(gap []days.Day) (rests, others []days.Day) {
	taken := map[days.Day]int{}
	for _, day := range gap {
		if week := u.world.startOf(days.UnitWeek, day); taken[week] < u.restsLeft(day) {
			taken[week]++
			rests = append(rests, day)
		} else {
			others = append(others, day)
		}
	}
	return rests, others
}

func (u *User) costsFreeze(day days.Day) bool { return !u.skipped[day] || u.paidSkips[day] }
