package naive

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
)

// claim is a gift's last interval. Its end is asked for again after each move.
type claim struct {
	until time.Time
	end   func() time.Time
}

func (u *User) claim(key string) Answer {
	place := slices.IndexFunc(u.world.Program.Gifts, func(gift checkin.Gift) bool { return gift.Key == key })
	gift := u.world.Program.Gifts[place]
	switch {
	case u.world.closed(u.today):
		return Answer{Status: "CLOSED"}
	case !u.carries(gift.Tag):
		return Answer{Status: "NOT_ELIGIBLE"}
	case u.claims[key].until.After(u.now):
		return Answer{Status: "ALREADY_CLAIMED"}
	}
	end := u.intervalEnd(gift.Every)
	u.claims[key] = claim{end(), end}
	owed := due{occasion: fmt.Sprint(u.zone, gift.Every, end())}
	owed.add(fmt.Sprint("gift ", place, key), gift.Reward)
	reward := u.pay(owed)
	u.report(checkin.Event{Type: "CLAIMED", Gift: &key, Reward: reward})
	return Answer{Status: "CLAIMED", Reward: reward}
}

func (u *User) intervalEnd(every checkin.Interval) func() time.Time {
	step, err := strconv.Atoi(strings.TrimPrefix(string(every), "HOUR_"))
	if err != nil {
		last := u.world.endOf(days.Unit(every), u.today)
		return func() time.Time { return u.endOfDay(last) }
	}
	day, hours := u.wallDay(), 0
	for !u.shows(day, hours).After(u.now) {
		hours += step
	}
	return func() time.Time { return u.shows(day, hours) }
}

func (u *User) nextClaimAt(key string) *time.Time {
	if until := u.claims[key].until; until.After(u.now) {
		return &until
	}
	return nil
}
