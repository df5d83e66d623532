package checkin

import (
	"cmp"
	"slices"
	"time"

	"daymark/checkin/days"
)

// How long results are kept.
const (
	resultDays    = 400
	leaguePeriods = 8
)

// scheduleContests is the part of PrepareSave that gives each contest its schedule. It
// first shuts what is due under the old rules, so that no save opens a closed period again
// or changes what it pays.
func (p *Program) scheduleContests(old *Program, now time.Time) {
	var before Program
	// A fixed setting changes only in a program with no users, and moves every period.
	if old != nil && old.FixedChange(p) == "" {
		before = *old
		before.ShutContests(now)
	}
	previous := p.Schedules
	p.Contests, p.Schedules = slices.Clone(p.Contests), nil
	for i := range p.Contests {
		c := &p.Contests[i]
		c.Name = cmp.Or(c.Name, c.Key)
		if race, err := before.Race(c.Key); err == nil {
			p.Schedules = append(p.Schedules, race.carryOver(c.Terms, p, now))
		} else {
			p.Schedules = append(p.Schedules, p.newSchedule(c, now))
		}
	}
	for _, s := range previous {
		if _, kept := p.RaceByID(s.ID); !kept {
			p.RemovedContests = append(slices.Clip(p.RemovedContests), s.ID)
		}
	}
}

// newSchedule takes the id from the clock. A backup can hold records of a contest that was
// saved after its program was read, and a counter would give that id out again.
func (p *Program) newSchedule(c *Contest, now time.Time) Schedule {
	p.LastContestID = max(p.LastContestID+1, ContestID(now.Unix()))
	first := p.Timeline().DayAt(now)
	if c.Every != EveryCampaign {
		first = p.Periods(days.Unit(c.Every)).Period(first).From
	}
	return Schedule{
		ID: p.LastContestID, ContestKey: c.Key, Since: now.Truncate(time.Millisecond).UTC(),
		Kept: first, Swept: first, Unpaid: first, Open: first,
	}
}

// carryOver returns the schedule as it goes on in the next version of the program.
func (r Race) carryOver(terms Terms, next *Program, now time.Time) Schedule {
	s := *r.Schedule
	// A campaign that is in its hours of grace must not take the dates of the next one.
	if open, ok := r.Period(s.Open); ok && r.Every == EveryCampaign && *next.OpensOn > open.To && next.Timeline().DayAt(now) > open.To {
		s.shut(open, r.Every)
	}
	if s.Unpaid < s.Open && !same(r.Terms, terms) && !slices.ContainsFunc(s.PastTerms, func(t PastTerms) bool { return t.Before == s.Open }) {
		s.PastTerms = append(slices.Clip(s.PastTerms), PastTerms{s.Open, r.Terms})
	}
	return s
}

func (s *Schedule) shut(period Period, every ContestPeriod) {
	if every == EveryCampaign {
		s.Campaigns = append(slices.Clip(s.Campaigns), period)
	}
	s.Open = period.NextKey()
}

// Due returns the first open period, and whether its time is up.
func (r Race) Due(now time.Time) (Period, bool) {
	period, ok := r.Period(r.Open)
	return period, ok && r.Closed(period, now)
}

// ShutContests shuts every period whose time is up.
func (p *Program) ShutContests(now time.Time) {
	p.Schedules = slices.Clone(p.Schedules)
	for race := range p.Races() {
		for period, due := race.Due(now); due; period, due = race.Due(now) {
			race.shut(period, race.Every)
		}
	}
}

// Expired returns the paid periods whose results are to be dropped.
func (r Race) Expired(today days.Day) (expired []Period) {
	for period := range r.Periods(r.Kept, r.Unpaid) {
		if r.League == nil && period.To+resultDays >= today {
			break
		}
		expired = append(expired, period)
	}
	if r.League != nil {
		return expired[:max(0, len(expired)-leaguePeriods)]
	}
	return expired
}

// MarkPaid notes that every user of a period has been placed.
func (p *Program) MarkPaid(id ContestID, period Period) {
	p.editSchedule(id, func(s *Schedule) {
		s.Unpaid = period.NextKey()
		s.PastTerms = without(s.PastTerms, func(past PastTerms) bool { return past.Before <= s.Unpaid })
	})
}

// MarkSwept notes that the open tables of all paid periods are gone, and the results of the expired ones.
func (p *Program) MarkSwept(id ContestID, expired []Period) {
	p.editSchedule(id, func(s *Schedule) {
		s.Swept = s.Unpaid
		if n := len(expired); n > 0 {
			s.Kept = expired[n-1].NextKey()
		}
	})
}

func (p *Program) editSchedule(id ContestID, edit func(*Schedule)) {
	p.Schedules = slices.Clone(p.Schedules)
	if race, ok := p.RaceByID(id); ok {
		edit(race.Schedule)
	}
}
