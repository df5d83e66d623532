// Package naive is a slow and obvious model of Daymark's rules, for tests. It keeps
// days in a map, lives through each of them in turn, and applies a change of the rules
// to every user at once. It shares only types with the real rules, which settle
// lazily and work on bitmaps.
package naive

import (
	"maps"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
)

// User is one user of a World.
type User struct {
	ID string
	life

	world *World
	now   time.Time
	// events has all but the reminders, whose time is up to the sweeper.
	events    []checkin.Event
	movements []checkin.Movement
	// importedPoints has the opening balance of each life, by the number of erasures before it.
	importedPoints map[int]int
	erasures       int
	// risks has the days on which a reminder may be sent, and true if one has to be.
	risks map[risk]bool
	// imagined marks a copy, whose draws come out at their least.
	imagined bool
}

// life is all that erasing a user drops.
type life struct {
	Hidden, Locked bool
	Group          string
	tags           map[string]bool
	// formerGroups has the group that the user had as each of the program's days began on which they left it.
	formerGroups map[days.Day]string

	ownZone          string
	zone             *time.Location
	today            days.Day
	dayStart, dayEnd time.Time
	// starts has the start of each day since the last move.
	starts    map[days.Day]time.Time
	skipped   map[days.Day]bool
	paidSkips map[days.Day]bool
	freeSkip  days.Day
	movedAt   time.Time

	// days has the counted days, and those that ended after the first of them.
	days     map[days.Day]checkin.DayState
	rested   map[days.Day]bool
	goals    map[days.Day]int
	undone   map[days.Day]bool
	excuses  map[days.Day]bool
	amounts  map[days.Day]int
	arrivals map[days.Day]time.Duration
	lastAt   *time.Time
	// makeUps counts the make-ups that were spent, by the first day of the month.
	makeUps map[days.Day]int
	claims  map[string]claim
	// draws has the points of each draw that the subject has shown.
	draws map[string]int

	// longestBefore and daysBefore are what an import carried over without its days, up to carriedTo.
	longestBefore, daysBefore int
	carriedTo                 days.Day

	points, earned, freezes, cards int
	purse
	references map[string]Action
	memory
	// forgotten is the last day whose payment is not known any more.
	forgotten days.Day
	lastUndo  *undoing
}

func newUser(id string, world *World) *User {
	u := &User{
		ID: id, world: world, now: world.Now,
		importedPoints: map[int]int{}, risks: map[risk]bool{},
	}
	u.beginLife()
	return u
}

func (u *User) beginLife() {
	u.life = life{
		tags: map[string]bool{}, skipped: map[days.Day]bool{}, days: map[days.Day]checkin.DayState{},
		excuses: map[days.Day]bool{}, amounts: map[days.Day]int{}, arrivals: map[days.Day]time.Duration{},
		undone: map[days.Day]bool{}, makeUps: map[days.Day]int{}, claims: map[string]claim{},
		rested: map[days.Day]bool{}, paidSkips: map[days.Day]bool{}, goals: map[days.Day]int{},
		draws: map[string]int{}, references: map[string]Action{},
		formerGroups: map[days.Day]string{}, memory: memory{payments: map[days.Day]payment{}},
	}
	u.move("")
}

// imagine returns a copy of the user, to see what would happen if days passed or were counted.
func (u *User) imagine() *User {
	other := *u
	other.days, other.starts, other.skipped = maps.Clone(u.days), maps.Clone(u.starts), maps.Clone(u.skipped)
	other.rested, other.paidSkips, other.undone = maps.Clone(u.rested), maps.Clone(u.paidSkips), maps.Clone(u.undone)
	other.amounts, other.goals, other.arrivals = maps.Clone(u.amounts), maps.Clone(u.goals), maps.Clone(u.arrivals)
	other.makeUps, other.memory = maps.Clone(u.makeUps), u.clone()
	other.purse, other.movements = u.copied(), nil
	other.events, other.imagined = nil, true
	return &other
}

// carries reports whether the user meets a condition on a tag.
func (u *User) carries(tag *string) bool { return tag == nil || u.tags[*tag] }

func (u *User) join(group string) {
	today := u.world.Today()
	_, scored := u.start()
	for day := u.world.startOf(days.UnitWeek, today) - 7; day <= u.today; day++ {
		scored = scored || u.amounts[day] > 0
	}
	if _, left := u.formerGroups[today]; scored && !left && group != u.Group {
		u.formerGroups[today] = u.Group
	}
	u.Group = group
}

// GroupOn returns the group that the user had when a board's period ended, or has now.
func (u *User) GroupOn(board checkin.Board) string {
	unit, dated := board.By.Unit()
	for day := board.Day; dated && day <= u.world.Today(); day++ {
		if group, left := u.formerGroups[day]; left && day > u.world.endOf(unit, board.Day) {
			return group
		}
	}
	return u.Group
}
