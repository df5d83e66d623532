package checkin

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"daymark/checkin/days"
)

// Contestant is all that a record holds about one contest.
type Contestant struct {
	Contest ContestID
	Tier    int
	// Entries holds the periods that were not yet paid at the last write, oldest first.
	Entries []ContestEntry
	// Past says at which table each earlier period's result is, for as long as it is kept.
	Past []PastTable
	Last lastPlacing
}

// ContestEntry is a user's score in one period.
type ContestEntry struct {
	Period days.Day
	// Table is empty in a league until the user is Seated.
	Table  Table
	Seated bool
	// Placed is set by the write that pays the user, so that no other does.
	Placed    bool
	Score     int
	ReachedAt time.Time
	// Parts is what undoing a day needs. It is dropped once the period has closed.
	Parts []scorePart
}

// scorePart is what one of the user's days added on one of the program's dates.
type scorePart struct {
	Day, Date days.Day
	Value     int
}

// PastTable holds the keys of the periods that a user spent at one table.
type PastTable struct {
	Table   Table
	Periods days.Set
}

// lastPlacing has a Rank of 0 if there is none.
type lastPlacing struct {
	From        days.Day
	Table       Table
	Rank, Score int
	Reward      *Reward
}

// Contestant returns the zero value for a contest that the record knows nothing of.
func (r *Record) Contestant(id ContestID) Contestant {
	for _, c := range r.Contests {
		if c.Contest == id {
			return c
		}
	}
	return Contestant{Contest: id}
}

// Entry returns the user's entry in a period, if the record still has it.
func (c Contestant) Entry(period days.Day) (ContestEntry, bool) {
	for _, entry := range c.Entries {
		if entry.Period == period {
			return entry, true
		}
	}
	return ContestEntry{Period: period}, false
}

// TableIn returns the table at which the user has a score in a period.
func (c Contestant) TableIn(period days.Day) (Table, bool) {
	if entry, ok := c.Entry(period); ok {
		return entry.Table, entry.Seated && (entry.Score > 0 || entry.Placed)
	}
	for _, past := range c.Past {
		if past.Periods.Has(period) {
			return past.Table, true
		}
	}
	return "", false
}

// with returns the contestant with an entry added or replaced.
func (c Contestant) with(entry ContestEntry) Contestant {
	c.Entries = withSorted(c.Entries, entry, func(e ContestEntry) int64 { return int64(e.Period) })
	return c
}

func (r *Record) setContestant(c Contestant) {
	r.Contests = withSorted(r.Contests, c, func(c Contestant) int64 { return int64(c.Contest) })
}

// withSorted returns a copy of a sorted list, with item in the place of its key.
func withSorted[T any](list []T, item T, key func(T) int64) []T {
	at, found := slices.BinarySearchFunc(list, key(item), func(e T, wanted int64) int { return cmp.Compare(key(e), wanted) })
	if found {
		return slices.Concat(list[:at], []T{item}, list[at+1:])
	}
	return slices.Concat(list[:at], []T{item}, list[at:])
}

// current moves the entries of paid periods into the past, and forgets what has expired.
// Closing writes only to those whom it places, so everyone else follows here.
func (r Race) current(c Contestant) Contestant {
	for ; len(c.Entries) > 0 && c.Entries[0].Period < r.Unpaid; c.Entries = c.Entries[1:] {
		entry := c.Entries[0]
		if !entry.Placed && entry.Score > 0 {
			c.Last = lastPlacing{}
		}
		if _, scored := c.TableIn(entry.Period); entry.Placed || scored && r.Among != AmongEveryone {
			c.Past = withPast(c.Past, entry)
		}
	}
	if len(c.Entries) == 0 {
		c.Entries = nil
	}
	if slices.ContainsFunc(c.Past, func(past PastTable) bool { return past.Periods.Span().From < r.Kept }) {
		c.Past = slices.Clone(c.Past)
		for i := range c.Past {
			c.Past[i].Periods = c.Past[i].Periods.From(r.Kept)
		}
		c.Past = without(c.Past, func(past PastTable) bool { return past.Periods.Empty() })
	}
	return c
}

func withPast(past []PastTable, entry ContestEntry) []PastTable {
	past = slices.Clone(past)
	i := slices.IndexFunc(past, func(p PastTable) bool { return p.Table == entry.Table })
	if i < 0 {
		return append(past, PastTable{entry.Table, days.Of(entry.Period)})
	}
	past[i].Periods = past[i].Periods.Union(days.Of(entry.Period))
	return past
}

// contestant returns the user's part in a contest, as its schedule has it now.
func (u *User) contestant(race Race) Contestant { return race.current(u.Contestant(race.ID)) }

// tidyContests is the part of derive that stores what current works out.
func (u *User) tidyContests() {
	var kept []Contestant
	for _, c := range u.Contests {
		race, ok := u.Program.RaceByID(c.Contest)
		if !ok {
			continue
		}
		if c = race.current(c); c.Tier > 0 || c.Entries != nil || c.Past != nil || c.Last.Rank > 0 {
			kept = append(kept, c)
		}
	}
	u.Contests = kept
}

// Tables yields each period in which a table may hold the user, with that table.
func (c Contestant) Tables() iter.Seq2[days.Day, Table] {
	return func(yield func(days.Day, Table) bool) {
		for _, past := range c.Past {
			for period := range past.Periods.All() {
				if !yield(period, past.Table) {
					return
				}
			}
		}
		for _, entry := range c.Entries {
			if entry.Seated && !yield(entry.Period, entry.Table) {
				return
			}
		}
	}
}
