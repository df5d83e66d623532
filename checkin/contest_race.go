package checkin

import (
	"iter"
	"slices"
	"time"

	"daymark/checkin/days"
	"daymark/checkin/fault"
)

// ContestID stands for a contest in records and keys. No id is used twice, so a contest
// that is removed and saved again starts empty.
type ContestID int64

// Schedule is how far a contest's periods have come. Each of its four days is a
// period's key, and they never go back.
type Schedule struct {
	ID         ContestID `json:"id"`
	ContestKey string    `json:"key"`
	Since      time.Time `json:"since"`

	// Kept is the first period whose results have not been dropped.
	Kept days.Day `json:"kept"`
	// Swept is the first period whose open tables have not been freed.
	Swept days.Day `json:"swept"`
	// Unpaid is the first period whose users have not all been placed.
	Unpaid days.Day `json:"unpaid"`
	// Open is the first period that has not been shut.
	Open days.Day `json:"open"`

	// Campaigns holds the dates of those that were shut, since the program's can change.
	Campaigns []Period `json:"campaigns,omitempty"`
	// PastTerms holds what a save replaced while closed periods were still unpaid, oldest first.
	PastTerms []PastTerms `json:"pastTerms,omitempty"`
}

// PastTerms are the terms of the unpaid periods before a key.
type PastTerms struct {
	Before days.Day `json:"before"`
	Terms
}

// Period is one round of a contest.
type Period struct {
	// Key names the period. It is From, except for a campaign, whose dates can change while it runs.
	Key days.Day `json:"key"`
	days.Range
}

// NextKey returns the key of the period that follows.
func (p Period) NextKey() days.Day { return max(p.To, p.Key) + 1 }

// Race is a contest of a saved program, with its schedule.
type Race struct {
	*Contest
	*Schedule
	program *Program
}

// Races yields the program's contests.
func (p *Program) Races() iter.Seq[Race] {
	return func(yield func(Race) bool) {
		for i := range p.Schedules {
			// The two lists differ only in a draft.
			at := slices.IndexFunc(p.Contests, func(c Contest) bool { return c.Key == p.Schedules[i].ContestKey })
			if at >= 0 && !yield(Race{&p.Contests[at], &p.Schedules[i], p}) {
				return
			}
		}
	}
}

// Race returns the contest that a caller names.
func (p *Program) Race(key string) (Race, error) {
	for race := range p.Races() {
		if race.Key == key {
			return race, nil
		}
	}
	return Race{}, fault.New(fault.NotFound, "contest: program %q has no contest %.64q", p.ID, key)
}

// RaceByID is false for a contest that has been removed.
func (p *Program) RaceByID(id ContestID) (Race, bool) {
	for race := range p.Races() {
		if race.ID == id {
			return race, true
		}
	}
	return Race{}, false
}

// Period returns the period with a key. It is false for a campaign that has no dates yet.
func (r Race) Period(key days.Day) (Period, bool) {
	if r.Every == EveryCampaign {
		return r.campaignWhere(func(p Period) bool { return p.Key == key })
	}
	return r.PeriodOn(key)
}

// PeriodOn returns the period that holds one of the program's dates.
func (r Race) PeriodOn(date days.Day) (Period, bool) {
	if r.Every == EveryCampaign {
		return r.campaignWhere(func(p Period) bool { return p.Contains(date) })
	}
	dates := r.program.Periods(days.Unit(r.Every)).Period(date)
	return Period{dates.From, dates}, true
}

// campaignWhere returns the latest campaign that fits. Once one has closed, the next
// needs dates that lie after it, so that moving closesOn alone pays nobody again.
func (r Race) campaignWhere(fits func(Period) bool) (Period, bool) {
	next := Period{r.Open, days.Range{From: *r.program.OpensOn, To: *r.program.ClosesOn}}
	if n := len(r.Campaigns); (n == 0 || next.From > r.Campaigns[n-1].To) && fits(next) {
		return next, true
	}
	for _, past := range slices.Backward(r.Campaigns) {
		if fits(past) {
			return past, true
		}
	}
	return Period{}, false
}

// Periods yields the periods from one key up to, and without, another.
func (r Race) Periods(from, before days.Day) iter.Seq[Period] {
	return func(yield func(Period) bool) {
		for period, ok := r.Period(from); ok && period.Key < before && yield(period); {
			period, ok = r.Period(period.NextKey())
		}
	}
}

// Readable returns the period that a caller asks for, unless it has not begun or is no
// longer kept. Without a date it is today's, or the latest campaign.
func (r Race) Readable(date *days.Day, today days.Day) (period Period, ok bool) {
	switch {
	case date != nil:
		period, ok = r.PeriodOn(*date)
	case r.Every == EveryCampaign:
		period, ok = r.campaignWhere(func(Period) bool { return true })
	default:
		period, ok = r.PeriodOn(today)
	}
	return period, ok && period.Key >= r.Kept && (period.From <= today || period.Key <= r.Open)
}

// TermsOf returns the terms that an unpaid period is closed by.
func (r Race) TermsOf(key days.Day) Terms {
	for _, past := range r.PastTerms {
		if key < past.Before {
			return past.Terms
		}
	}
	return r.Terms
}

// ClosesAt returns the first instant at which a period takes no score.
func (r Race) ClosesAt(period Period) time.Time {
	return r.program.Timeline().End(period.To).Add(time.Duration(r.TermsOf(period.Key).GraceHours) * time.Hour)
}

// Closed reports whether a period is shut, or is due to be.
func (r Race) Closed(period Period, now time.Time) bool {
	return period.Key < r.Open || !now.Before(r.ClosesAt(period))
}
