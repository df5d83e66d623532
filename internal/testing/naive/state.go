package naive

import (
	"maps"
	"slices"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
)

// State is all that can be read about a user, under the schema's names.
type State struct {
	TimeZone       string
	Hidden, Locked bool
	Tags           []string
	Group          string

	Today          days.Day
	DayEndsAt      time.Time
	CheckedInToday bool
	AmountToday    int
	FirstCheckInOn *days.Day
	LastCheckInAt  *time.Time
	TotalDays      int
	// The streaks by unit. A full week needs FullWeek days.
	Days, Weeks, FullWeeks, Months checkin.Streak
	Calendar                       Calendar
	Excused                        []days.Range
	RepairOffer                    *checkin.RepairOffer

	Points, Freezes          int
	MakeUpCards, MakeUpsLeft int
	CycleStep                *int
	// UpcomingRewards are those of the next Upcoming days.
	UpcomingRewards []checkin.DayReward
	// When each of the two gifts that every model program has can next be claimed.
	Chest, Spin *time.Time
}

// The arguments with which a State is read.
const (
	Chest    = "chest"
	Spin     = "spin"
	FullWeek = 3
	Upcoming = 3
)

// Calendar is a range of days as the schema shows it.
type Calendar struct {
	Bits  string
	Count int
	Days  []checkin.CalendarDay
}

func (u *User) read(dates days.Range) State {
	state := State{
		TimeZone: u.zone.String(), Hidden: u.Hidden, Locked: u.Locked, Tags: slices.Collect(maps.Keys(u.tags)), Group: u.Group,
		Today: u.today, DayEndsAt: u.dayEnd, CheckedInToday: u.counts(u.today), AmountToday: u.amounts[u.today],
		FirstCheckInOn: u.firstCheckIn(), LastCheckInAt: u.lastAt, TotalDays: u.total(),
		Days: u.dayStreak(), Months: u.periodStreak(days.UnitMonth, 1),
		Weeks: u.periodStreak(days.UnitWeek, 1), FullWeeks: u.periodStreak(days.UnitWeek, FullWeek),
		Excused: u.comingExcuses(), RepairOffer: u.repairOffer(),
		Points: u.points, Freezes: u.freezes, MakeUpCards: u.cards, MakeUpsLeft: u.makeUpsLeft(),
		UpcomingRewards: u.upcomingRewards(Upcoming), Chest: u.nextClaimAt(Chest), Spin: u.nextClaimAt(Spin),
	}
	if len(u.world.Program.Cycle) > 0 {
		other := u.imagine()
		other.days[u.today] = checkedIn
		state.CycleStep = new(other.cycleStep(u.today))
	}
	for day := dates.From; day <= dates.To; day++ {
		if u.counts(day) {
			state.Calendar.Bits += "1"
			state.Calendar.Count++
		} else {
			state.Calendar.Bits += "0"
		}
		state.Calendar.Days = append(state.Calendar.Days,
			checkin.CalendarDay{Date: day, State: u.state(day), MakeUpStatus: u.makeUpStatus(day, false)})
	}
	return state
}

// plain leaves out what the schema does not promise: the order of tags and items,
// and whether an empty list is nil.
func (s State) plain() State {
	s.Tags, s.Excused = slices.Sorted(slices.Values(s.Tags)), append([]days.Range{}, s.Excused...)
	for i, day := range s.UpcomingRewards {
		s.UpcomingRewards[i].Reward = plainReward(day.Reward)
	}
	return s
}

// plain does the same for an answer.
func (a Answer) plain() Answer {
	a.Reward = plainReward(a.Reward)
	a.Milestones, a.Bonuses = append([]checkin.Milestone{}, a.Milestones...), append([]checkin.Bonus{}, a.Bonuses...)
	return a
}
