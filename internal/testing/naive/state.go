package naive

import (
	"cmp"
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
	GoalToday      *int
	RestDaysLeft   int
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
	// When each of the first two gifts that every model program has can next be claimed.
	Chest, Spin *time.Time
	// Wheel is what claiming the third would answer.
	Wheel          checkin.Status
	ExpiringPoints []checkin.Lot
}

// The arguments with which a State is read.
const (
	Chest    = "chest"
	Spin     = "spin"
	Wheel    = "wheel"
	FullWeek = 3
	Upcoming = 3
)

// Calendar is a range of days as the schema shows it.
type Calendar struct {
	Bits  string
	Count int
	Days  []CalendarDay
}

// CalendarDay is one day of a Calendar.
type CalendarDay struct {
	Date         days.Day
	State        checkin.DayState
	DayOff       bool
	MakeUpStatus checkin.Status
	MakeUpOffer  *checkin.RepairOffer
	UndoReward   *checkin.Reward
}

func (u *User) readDay(day days.Day) CalendarDay {
	read := CalendarDay{Date: day, State: u.state(day), DayOff: u.isDayOff(day)}
	read.MakeUpStatus, _ = u.quote([]days.Day{day}, checkin.MakeUpTerms{})
	if slices.Contains([]checkin.Status{"MADE_UP", "QUOTA_USED", "NOT_ENOUGH_POINTS"}, read.MakeUpStatus) {
		read.MakeUpOffer = u.offer([]days.Day{day}, nil)
	}
	if u.counts(day) && u.knows(day) {
		read.UndoReward = cmp.Or(u.imagine().undo(day, false).Reward, &checkin.Reward{})
	}
	return read
}

func (u *User) read(dates days.Range) State {
	state := State{
		TimeZone: u.zone.String(), Hidden: u.Hidden, Locked: u.Locked, Tags: slices.Collect(maps.Keys(u.tags)), Group: u.Group,
		Today: u.today, DayEndsAt: u.dayEnd, CheckedInToday: u.counts(u.today), AmountToday: u.amounts[u.today],
		FirstCheckInOn: u.firstCheckIn(), LastCheckInAt: u.lastAt, TotalDays: u.total(),
		Days: u.dayStreak(), Months: u.periodStreak(days.UnitMonth, 1),
		Weeks: u.periodStreak(days.UnitWeek, 1), FullWeeks: u.periodStreak(days.UnitWeek, FullWeek),
		Excused: u.comingExcuses(), RepairOffer: u.offer(u.repairDays()), RestDaysLeft: u.restsLeft(u.today),
		Points: u.points, Freezes: u.freezes, MakeUpCards: u.cards, MakeUpsLeft: u.makeUpsLeft(),
		UpcomingRewards: u.upcomingRewards(Upcoming), Chest: u.nextClaimAt(Chest), Spin: u.nextClaimAt(Spin),
		Wheel: u.claimStatus(Wheel, nil), ExpiringPoints: u.expiringPoints(),
	}
	if len(u.world.Program.Cycle) > 0 {
		other := u.imagine()
		other.days[u.today] = checkedIn
		state.CycleStep = new(u.world.cycleStep(other.placeOf(u.today, nil)))
	}
	if goal := u.world.Program.DailyGoal; goal != nil {
		state.GoalToday = new(cmp.Or(u.goals[u.today], *goal))
	}
	for day := dates.From; day <= dates.To; day++ {
		if u.counts(day) {
			state.Calendar.Bits += "1"
			state.Calendar.Count++
		} else {
			state.Calendar.Bits += "0"
		}
		state.Calendar.Days = append(state.Calendar.Days, u.readDay(day))
	}
	return state
}

// plain leaves out what the schema does not promise: the order of tags and items,
// and whether an empty list is nil. Where rewards are drawn, it leaves out those of
// offers too, which the model cannot know.
func (s State) plain(drawn bool) State {
	offers := []*checkin.RepairOffer{s.RepairOffer}
	for i, day := range s.Calendar.Days {
		s.Calendar.Days[i].UndoReward, offers = plainReward(day.UndoReward), append(offers, day.MakeUpOffer)
	}
	for _, offer := range offers {
		if offer != nil && drawn {
			offer.Reward = nil
		} else if offer != nil {
			offer.Reward = plainReward(offer.Reward)
		}
	}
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
