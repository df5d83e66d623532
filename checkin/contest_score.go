package checkin

import (
	"slices"
	"time"

	"daymark/checkin/days"
)

// scoreVisit adds what a check-in came to, at its instant, to each contest.
func (u *User) scoreVisit(outcome Outcome, at time.Time, amount int) {
	if len(u.Program.Schedules) == 0 {
		return
	}
	date := u.Program.Timeline().DayAt(at)
	for race := range u.Program.Races() {
		value := race.Score.valueOf(outcome, amount)
		if value <= 0 {
			continue
		}
		if period, date, ok := race.periodFor(at, date, u.Now); ok {
			u.addScore(race, period, scorePart{Day: outcome.Date, Date: date, Value: value})
		}
	}
}

func (s ContestScore) valueOf(outcome Outcome, amount int) int {
	checkedIn := outcome.Status == StatusCheckedIn
	switch {
	case s == ScoreAmount && (checkedIn || outcome.Status == StatusProgressed || outcome.Status == StatusAlreadyCheckedIn):
		return amount
	case s == ScoreDays && checkedIn:
		return 1
	case s == ScorePoints && checkedIn && outcome.Reward != nil:
		return outcome.Reward.Points
	default:
		return 0
	}
}

// periodFor returns the period that an instant scores in, and the date that it counts for.
func (r Race) periodFor(at time.Time, date days.Day, now time.Time) (Period, days.Day, bool) {
	onTime := !at.Before(now)
	if onTime && r.Every != EveryCampaign {
		// If the period was shut while this request was under way, its score belongs to the next.
		date = max(date, r.Open)
	}
	period, ok := r.PeriodOn(date)
	return period, date, ok && !r.Closed(period, now) && (onTime || !at.Before(r.Since))
}

func (u *User) addScore(race Race, period Period, part scorePart) {
	c := u.contestant(race)
	entry, entered := c.Entry(period.Key)
	switch {
	case entered:
	case race.Among == AmongEveryone:
		entry.Seated = true
	case race.Among == AmongGroup && u.Group == "":
		return
	case race.Among == AmongGroup:
		entry.Table = Table(u.Group)
	}
	parts := slices.Clone(entry.Parts)
	if i := slices.IndexFunc(parts, func(p scorePart) bool { return p.Day == part.Day && p.Date == part.Date }); i >= 0 {
		parts[i].Value += min(part.Value, MaxBalance-parts[i].Value)
	} else {
		parts = append(parts, part)
	}
	u.setContestant(c.with(entry.of(race.Score, parts, u.Now)))
}

// unscoreDay takes one of the user's days out of every period that is still open.
func (u *User) unscoreDay(day days.Day) {
	for race := range u.Program.Races() {
		for _, entry := range u.contestant(race).Entries {
			period, ok := race.Period(entry.Period)
			if ok && !race.Closed(period, u.Now) {
				parts := without(entry.Parts, func(part scorePart) bool { return part.Day == day })
				u.setContestant(u.contestant(race).with(entry.of(race.Score, parts, u.Now)))
			}
		}
	}
}

// of returns the entry with other parts. A score that stays the same keeps its place in a tie.
func (e ContestEntry) of(score ContestScore, parts []scorePart, now time.Time) ContestEntry {
	total := 0
	for i, part := range parts {
		// Far from the program's zone, two of a user's days can fall on one of its dates.
		if score != ScoreDays || !slices.ContainsFunc(parts[:i], func(earlier scorePart) bool { return earlier.Date == part.Date }) {
			total += min(part.Value, MaxBalance-total)
		}
	}
	if total != e.Score {
		e.Score, e.ReachedAt = total, now
	}
	e.Parts = parts
	return e
}

// SeatRequest asks for a place at a table. Tables are shared by all partitions, so only the
// store can answer it.
type SeatRequest struct {
	Contest ContestID
	Period  days.Day
	// Group is set in a contest among groups, and Tier and Size in a league.
	Group      Table
	Tier, Size int
}

// SeatRequests lists the entries that have no seat and could have one. In a league, that
// takes the result of every earlier period, since the tier follows from it.
func (u *User) SeatRequests() (requests []SeatRequest) {
	for race := range u.Program.Races() {
		c := u.contestant(race)
		for _, entry := range c.Entries {
			request, league := SeatRequest{Contest: race.ID, Period: entry.Period, Group: entry.Table}, race.TermsOf(entry.Period).League
			if league != nil {
				request.Tier, request.Size = min(c.Tier, len(league.Tiers)-1), league.Size
			}
			if !entry.Seated {
				requests = append(requests, request)
			}
			if league != nil && !entry.Placed {
				break
			}
		}
	}
	return requests
}

// Seat answers one of SeatRequests.
func (u *User) Seat(request SeatRequest, table Table) {
	c := u.Contestant(request.Contest)
	entry, _ := c.Entry(request.Period)
	entry.Table, entry.Seated = table, true
	u.setContestant(c.with(entry))
}

// AskForSeats makes a write of a user who has SeatRequests, which every write answers.
func (u *User) AskForSeats() {
	if len(u.SeatRequests()) > 0 {
		u.Settle()
		u.touch()
	}
}
