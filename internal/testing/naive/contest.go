package naive

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
)

// Contests models a program's contests. It keeps every score that was ever made in one
// list, and sorts a table afresh each time. What a check-in comes to is World's subject,
// so here it is given.
type Contests struct {
	// world has the rules and the time, and no users.
	world World
	// Players are in the order in which those who still wait are seated.
	Players []*Player
	byKey   map[string]*contest
}

// Player is a user of Contests.
type Player struct {
	ID, Group string
	// Off is set for one who is hidden or suspended.
	Off bool
	// Placings has one for each PLACED event, also from before an erasure.
	Placings []checkin.Placing
	// Won is the points of the prizes since the last erasure.
	Won int
}

type contest struct {
	checkin.Contest
	since  time.Time
	rounds []*Round
	tiers  map[*Player]int
	last   map[*Player]*result
}

// Round is one period of a contest.
type Round struct {
	days.Range
	// Paid is set once Close has come to it.
	Paid bool

	contest *contest
	// terms are set when the round closes.
	terms   *checkin.Contest
	scores  []score
	reached map[*Player]time.Time
	// seats has everyone who has scored, with nil for those who wait.
	seats   map[*Player]*Seat
	cohorts map[int][]int
	final   map[Seat][]line
}

// Seat names a table. The zero value is that of a contest among everyone.
type Seat struct {
	Group        string
	Tier, Cohort int
}

type score struct {
	player    *Player
	day, date days.Day
	value     int
}

// line has no player once they are erased.
type line struct {
	player *Player
	score  int
}

// NewContests returns a model with no contest yet.
func NewContests(program checkin.Program, now time.Time, userIDs []string) *Contests {
	m := &Contests{world: World{Program: &program, Now: now}, byKey: map[string]*contest{}}
	for _, id := range userIDs {
		m.Players = append(m.Players, &Player{ID: id})
	}
	return m
}

func (m *Contests) startOf(day days.Day) time.Time {
	return Shows(m.world.Program.Timeline().Zone(), day, m.world.Program.DayStartHour)
}

func (m *Contests) dateOf(instant time.Time) days.Day {
	day := days.Date(instant.UTC().Date()) + 1
	for m.startOf(day).After(instant) {
		day--
	}
	return day
}

// Save replaces the contests.
func (m *Contests) Save(contests []checkin.Contest) {
	old := m.byKey
	m.byKey = map[string]*contest{}
	for _, settings := range contests {
		c := cmp.Or(old[settings.Key], &contest{since: m.world.Now, tiers: map[*Player]int{}, last: map[*Player]*result{}})
		c.Contest, m.byKey[settings.Key] = settings, c
	}
	m.Wait(m.world.Now)
}

// Wait moves the clock. Rounds begin and close, but nobody is paid until Close.
func (m *Contests) Wait(until time.Time) {
	m.world.Now = until
	for _, c := range m.byKey {
		for day := m.dateOf(c.since); c.Every != "CAMPAIGN" && day <= m.dateOf(until); day++ {
			if c.roundOn(day) == nil {
				first := m.world.startOf(days.Unit(c.Every), day)
				c.begin(days.Range{From: first, To: m.world.endOf(days.Unit(c.Every), day)})
			}
		}
		if p := m.world.Program; c.Every == "CAMPAIGN" && c.rounds == nil {
			c.begin(days.Range{From: *p.OpensOn, To: *p.ClosesOn})
		}
		for _, round := range c.rounds {
			if round.terms == nil && !until.Before(m.startOf(round.To+1).Add(time.Duration(c.GraceHours)*time.Hour)) {
				round.terms = new(c.Contest)
			}
		}
	}
}

func (c *contest) begin(dates days.Range) {
	c.rounds = append(c.rounds, &Round{
		Range: dates, contest: c, reached: map[*Player]time.Time{}, seats: map[*Player]*Seat{}, cohorts: map[int][]int{},
	})
}

func (c *contest) roundOn(date days.Day) *Round {
	for _, round := range c.rounds {
		if round.Contains(date) {
			return round
		}
	}
	return nil
}

// CheckIn takes the answer that a check-in at an instant got.
func (m *Contests) CheckIn(player *Player, at time.Time, amount int, answer checkin.Outcome) {
	values := map[checkin.ContestScore]int{}
	if answer.Status != "CLOSED" && answer.Status != "TOO_LATE" {
		values["AMOUNT"] = amount
	}
	if answer.Status == "CHECKED_IN" {
		values["DAYS"], values["POINTS"] = 1, cmp.Or(answer.Reward, &checkin.Reward{}).Points
	}
	for _, c := range m.byKey {
		round := c.roundOn(m.dateOf(at))
		if values[c.Score] <= 0 || round == nil || round.terms != nil || at.Before(c.since) {
			continue
		}
		if _, entered := round.seats[player]; !entered {
			if c.Among == "GROUP" && player.Group == "" {
				continue
			}
			round.seats[player] = map[checkin.ContestScope]*Seat{"EVERYONE": {}, "GROUP": {Group: player.Group}}[c.Among]
			c.seat(player)
		}
		round.rescore(player, m.world.Now, append(round.scores, score{player, answer.Date, m.dateOf(at), values[c.Score]}))
	}
}

// Undo takes a day that was undone.
func (m *Contests) Undo(player *Player, day days.Day) {
	for _, c := range m.byKey {
		for _, round := range c.rounds {
			if round.terms == nil {
				rest := slices.DeleteFunc(slices.Clone(round.scores), func(s score) bool { return s.player == player && s.day == day })
				round.rescore(player, m.world.Now, rest)
			}
		}
	}
}

func (r *Round) rescore(player *Player, now time.Time, scores []score) {
	before := r.total(player)
	if r.scores = scores; r.total(player) != before {
		r.reached[player] = now
	}
}

func (r *Round) total(player *Player) (total int) {
	dates := map[days.Day]bool{}
	for _, s := range r.scores {
		if s.player == player {
			total, dates[s.date] = total+s.value, true
		}
	}
	if r.contest.Score == "DAYS" {
		return len(dates)
	}
	return total
}

// Erase forgets a player.
func (m *Contests) Erase(player *Player) {
	*player = Player{ID: player.ID, Placings: player.Placings}
	for _, c := range m.byKey {
		delete(c.tiers, player)
		delete(c.last, player)
		for _, round := range c.rounds {
			delete(round.seats, player)
			round.scores = slices.DeleteFunc(round.scores, func(s score) bool { return s.player == player })
			for _, lines := range round.final {
				if i := slices.IndexFunc(lines, func(l line) bool { return l.player == player }); i >= 0 {
					lines[i].player = nil
				}
			}
		}
	}
}

// Rounds returns a contest's rounds, oldest first, without those that Close has dropped.
func (m *Contests) Rounds(key string) []*Round {
	c := m.byKey[key]
	paid := slices.IndexFunc(append(slices.Clone(c.rounds), &Round{}), func(r *Round) bool { return !r.Paid })
	if c.League != nil {
		return c.rounds[max(0, paid-8):]
	}
	return c.rounds
}

// SeatOf returns nil for a player who has no score in the round, or no seat yet.
func (r *Round) SeatOf(player *Player) *Seat {
	if r.total(player) == 0 {
		return nil
	}
	return r.seats[player]
}

// Seats returns the tables that anyone sits or sat at, in order.
func (r *Round) Seats() []Seat {
	found := map[Seat]bool{}
	for _, seat := range r.seats {
		if seat != nil {
			found[*seat] = true
		}
	}
	for seat := range r.final {
		found[seat] = true
	}
	return slices.SortedFunc(maps.Keys(found), func(a, b Seat) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Tier, b.Tier), cmp.Compare(a.Cohort, b.Cohort))
	})
}

// Table returns a table's entries, and its size.
func (r *Round) Table(seat Seat) (entries []Entry, size int) {
	lines := r.final[seat]
	if !r.Paid {
		lines = r.sorted(seat)
	}
	for i, l := range lines {
		if l.player != nil && !l.player.Off {
			entries = append(entries, Entry{i + 1, l.score, l.player.ID})
		}
	}
	return entries, len(lines)
}

func (r *Round) sorted(seat Seat) (lines []line) {
	for player := range r.seats {
		if own := r.SeatOf(player); own != nil && *own == seat && !player.Off {
			lines = append(lines, line{player, r.total(player)})
		}
	}
	slices.SortFunc(lines, func(a, b line) int {
		return cmp.Or(cmp.Compare(b.score, a.score), r.reached[a.player].Compare(r.reached[b.player]), cmp.Compare(a.player.ID, b.player.ID))
	})
	return lines
}
