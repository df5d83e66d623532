package demo

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store/transfer"
)

// habit is how one made-up user behaves.
type habit struct {
	// shopping is a source of its own, so that the shop changes nobody's days.
	random, shopping *rand.Rand
	// gone is shared by all users.
	gone    checkin.Gone
	userID  string
	profile checkin.Profile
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
	guilds     = []string{"Early Birds", "Night Owls", "Lunch Club", "Weekend Warriors", "Slow and Steady"}
	usualHours = []float64{1, 4, 7, 7.5, 8, 8, 9, 12, 12.5, 15, 18, 20, 21, 22}
)

func newHabit(number int, gone checkin.Gone) habit {
	random := rand.New(rand.NewPCG(1, uint64(number)))
	h := habit{
		random:    random,
		shopping:  rand.New(rand.NewPCG(2, uint64(number))),
		gone:      gone,
		userID:    fmt.Sprintf("user-%04d", number),
		usualHour: usualHours[random.IntN(len(usualHours))],
		// The power makes sign-ups grow.
		joinedAgo: int(daysOfPast * (1 - math.Pow(float64(number)/users, 0.7)) * (0.97 + 0.03*random.Float64())),
	}
	if random.Float64() < 0.85 {
		h.profile.DisplayName = new(adjectives[random.IntN(len(adjectives))] + " " + animals[random.IntN(len(animals))])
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
	h.joinGroups()
	return h
}

// joinGroups picks a platform, a reward scheme and perhaps a guild. The first two
// change how long the user stays, so that comparing them shows something.
func (h *habit) joinGroups() {
	platform, scheme := tagIOS, tagSchemeA
	switch draw := h.random.Float64(); {
	case draw < 0.2:
		platform, h.keenness, h.quitting = tagWeb, h.keenness*0.8, h.quitting*1.5
	case draw < 0.6:
		platform = tagAndroid
	}
	if h.chance(0.5) {
		scheme, h.keenness, h.quitting = tagSchemeB, math.Pow(h.keenness, 0.8), h.quitting*0.7
	}
	h.profile.AddTags = []string{platform, scheme}
	if h.chance(h.keenness / 2) {
		h.profile.Group = &guilds[h.random.IntN(len(guilds))]
	}
}

// live plays the user's days up to the story's present.
func (h habit) live(past *story) (transfer.PlayedUser, error) {
	const comingBack = 0.006
	played := transfer.PlayedUser{ID: h.userID}
	play := func(at time.Time, rule func(*checkin.User) error) error {
		user, err := checkin.NewUser(h.userID, played.Record, past.rulesAt(at), at)
		if err != nil {
			return err
		}
		err = rule(user)
		played.Record, played.Events = user.Record, append(played.Events, user.Events...)
		played.Movements = append(played.Movements, user.Movements...)
		return err
	}

	away := false
	for day := past.daysAgo(h.joinedAgo); day <= past.daysAgo(0); day++ {
		hour := min(max(h.usualHour+h.random.NormFloat64(), h.random.Float64()), 23+h.random.Float64())
		at := past.timeline.Start(day).Add(time.Duration(hour * float64(time.Hour)))
		wantsTo := played.Record.CheckedIn.Empty() || !away && h.chance(h.keennessOn(day, past))
		if wantsTo && !at.After(past.now) && !past.down(at) {
			if err := play(at, h.visit); err != nil {
				return played, err
			}
		}
		away = away && !h.chance(comingBack) || h.chance(h.quitting)
	}
	// The record ends as catching up and the sweeper would have left it.
	err := play(past.now, func(user *checkin.User) error {
		user.CatchUp()
		user.Sweep()
		return nil
	})
	return played, err
}

func (h habit) chance(p float64) bool { return h.random.Float64() < p }

// keennessOn dips at the weekend, least for the keenest, and less since the bonus began.
func (h habit) keennessOn(day days.Day, past *story) float64 {
	switch {
	case day.Weekday() < days.Saturday:
		return h.keenness
	case day < past.daysAgo(bonusDaysAgo):
		return math.Pow(h.keenness, 1.7)
	default:
		return math.Pow(h.keenness, 1.15)
	}
}

// visit is one opening of the app. The rules refuse what the user cannot afford.
func (h habit) visit(user *checkin.User) error {
	if user.CheckedIn.Empty() {
		if err := user.Update(h.profile); err != nil {
			return err
		}
	}
	user.CheckIn()
	if user.State(user.Today-2) == checkin.StateCheckedIn && h.chance(h.keenness/3) {
		user.MakeUp(user.Today-1, checkin.MakeUpTerms{})
	}
	if user.Freezes == 0 && h.chance(h.keenness/20) {
		if _, err := user.BuyFreeze(nil); err != nil {
			return err
		}
	}
	if h.chance(0.3) {
		if _, err := user.Claim(checkin.Order{Gift: "weekly"}, nil); err != nil {
			return err
		}
	}
	if h.chance(0.003) {
		_, err := user.Adjust(checkin.Adjustment{Points: 50, Category: new(categoryGoodwill), Note: new("Thanks for reporting a bug")})
		return err
	}
	return h.shop(user)
}
