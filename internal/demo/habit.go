package demo

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"daymark/internal/checkin"
)

// habit is how one made-up user behaves.
type habit struct {
	random       *rand.Rand
	userID, name string
	// joinedAgo is how many days before today the user first came.
	joinedAgo int
	// keenness is the chance of a check-in on a weekday, and quitting the daily
	// chance of drifting away.
	keenness, quitting float64
	usualHour          float64
}

var (
	adjectives = []string{
		"Amber", "Bold", "Brisk", "Calm", "Clever", "Dapper", "Eager", "Early", "Gentle", "Golden",
		"Jolly", "Keen", "Lucky", "Mellow", "Nimble", "Quiet", "Rosy", "Steady", "Sunny", "Swift",
	}
	animals = []string{
		"Badger", "Crane", "Dolphin", "Falcon", "Finch", "Fox", "Gecko", "Hare", "Heron", "Koala", "Lark", "Lynx",
		"Marten", "Moose", "Otter", "Owl", "Panda", "Puffin", "Robin", "Seal", "Tapir", "Walrus", "Wren",
	}
	usualHours = []float64{1, 4, 7, 7.5, 8, 8, 9, 12, 12.5, 15, 18, 20, 21, 22}
)

func newHabit(number int, random *rand.Rand) habit {
	h := habit{
		random:    random,
		userID:    fmt.Sprintf("user-%04d", number),
		usualHour: usualHours[random.IntN(len(usualHours))],
		// The power makes sign-ups grow.
		joinedAgo: int(days * (1 - math.Pow(float64(number)/users, 0.7)) * (0.97 + 0.03*random.Float64())),
	}
	if random.Float64() < 0.85 {
		h.name = adjectives[random.IntN(len(adjectives))] + " " + animals[random.IntN(len(animals))]
	}
	switch kind := random.Float64(); {
	case kind < 0.04: // Devoted.
		h.keenness, h.quitting = 0.96+0.04*random.Float64(), 0.001
	case kind < 0.28: // Regular.
		h.keenness, h.quitting = 0.6+0.3*random.Float64(), 0.008
	case kind < 0.65: // Casual.
		h.keenness, h.quitting = 0.15+0.35*random.Float64(), 0.025
	default: // Just looking.
		h.keenness, h.quitting = 0.4, 0.3
	}
	return h
}

// live plays the user's days up to now, and returns their record.
func (h habit) live(program *checkin.Program, now time.Time) (checkin.Record, error) {
	const comingBack = 0.006
	var record checkin.Record
	timeline := program.Timeline()
	today, away := timeline.DayAt(now), false
	for day := max(checkin.MinDay, today-checkin.Day(h.joinedAgo)); day <= today; day++ {
		hour := min(max(h.usualHour+h.random.NormFloat64(), h.random.Float64()), 23+h.random.Float64())
		at := timeline.Start(day).Add(time.Duration(hour * float64(time.Hour)))
		if !at.After(now) && (record.CheckedIn.Empty() || !away && h.chance(h.keennessOn(at.Weekday()))) {
			user, err := checkin.NewUser(h.userID, record, program, at)
			if err == nil {
				err = h.visit(user)
			}
			if err != nil {
				return record, err
			}
			record = user.Record
		}
		away = away && !h.chance(comingBack) || h.chance(h.quitting)
	}
	// As the sweeper would have left it.
	user, err := checkin.NewUser(h.userID, record, program, now)
	if err != nil {
		return record, err
	}
	user.Sweep()
	return user.Record, nil
}

func (h habit) chance(p float64) bool { return h.random.Float64() < p }

// keennessOn dips at the weekend, least for the keenest.
func (h habit) keennessOn(weekday time.Weekday) float64 {
	if weekday == time.Saturday || weekday == time.Sunday {
		return math.Pow(h.keenness, 1.7)
	}
	return h.keenness
}

// visit is one opening of the app. The rules refuse what the user cannot afford.
func (h habit) visit(user *checkin.User) error {
	user.CheckIn()
	if user.State(user.Today-2) == checkin.StateCheckedIn && h.chance(h.keenness/3) {
		user.MakeUp(user.Today-1, false)
	}
	if user.Freezes == 0 && h.chance(h.keenness/20) {
		if _, err := user.BuyFreeze(); err != nil {
			return err
		}
	}
	if h.chance(0.3) {
		if _, err := user.Claim("weekly"); err != nil {
			return err
		}
	}
	return user.Update(checkin.Profile{DisplayName: &h.name})
}
