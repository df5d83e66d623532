package naive

import (
	"cmp"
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

// forEver is the end of a claim of a gift that is had once.
var forEver = time.Date(2199, 12, 31, 23, 59, 59, 999_000_000, time.UTC)

func (w *World) gift(key string) (gift checkin.Gift, place int) {
	place = slices.IndexFunc(w.Program.Gifts, func(gift checkin.Gift) bool { return gift.Key == key })
	return w.Program.Gifts[place], place
}

func (w *World) lasts(gift, prize string, stock *int) bool {
	return stock == nil || w.gone[checkin.Article{Gift: gift, Prize: prize}] < *stock
}

func (w *World) takeUnit(gift, prize string, stock *int) {
	if stock != nil {
		w.gone[checkin.Article{Gift: gift, Prize: prize}]++
	}
}

func (w *World) prizesLeft(gift checkin.Gift) []checkin.GiftPrize {
	return slices.DeleteFunc(slices.Clone(gift.Prizes), func(prize checkin.GiftPrize) bool { return !w.lasts(gift.Key, prize.Key, prize.Stock) })
}

func (u *User) claimStatus(key string, maxPrice *int) checkin.Status {
	gift, _ := u.world.gift(key)
	switch {
	case u.world.closed(u.today):
		return "CLOSED"
	case !u.carries(gift.Tag):
		return "NOT_ELIGIBLE"
	case u.nextClaimAt(key) != nil:
		return "ALREADY_CLAIMED"
	case gift.NeedsCheckIn && !u.counts(u.today):
		return "NOT_CHECKED_IN"
	case gift.Price > 0 && gift.Reward.Freezes > 0 && u.freezes+gift.Reward.Freezes > u.world.Program.MaxFreezes:
		return "NO_ROOM"
	case maxPrice != nil && *maxPrice < gift.Price:
		return "OFFER_CHANGED"
	case gift.Price > 0 && gift.Price > u.points:
		return "NOT_ENOUGH_POINTS"
	case !u.world.lasts(key, "", gift.Stock), len(gift.Prizes) > 0 && len(u.world.prizesLeft(gift)) == 0:
		return "SOLD_OUT"
	}
	return "CLAIMED"
}

func (u *User) claim(key string, maxPrice *int) Answer {
	answer := Answer{Status: u.claimStatus(key, maxPrice)}
	if answer.Status != "CLAIMED" {
		return answer
	}
	gift, place := u.world.gift(key)
	var owed due
	if gift.Every != "ANY_TIME" {
		end := u.intervalEnd(gift.Every)
		u.claims[key] = claim{end(), end}
		owed.occasion = fmt.Sprint(u.zone, gift.Every, end())
	}
	owed.add(fmt.Sprint("gift ", place, key), gift.Reward)
	if left := u.world.prizesLeft(gift); len(left) > 0 {
		// The model cannot know the draw, so it believes any prize that is left.
		prize := left[max(0, slices.IndexFunc(left, func(prize checkin.GiftPrize) bool { return prize.Key == u.world.shownPrize }))]
		answer.Prize = prize.Key
		owed.add("prize", *cmp.Or(prize.Reward, &checkin.Reward{}))
		u.world.takeUnit(key, prize.Key, prize.Stock)
	}
	u.world.takeUnit(key, "", gift.Stock)
	u.change(checkin.Reward{Points: -gift.Price}, checkin.Event{Reason: new(checkin.ReasonGiftPurchase), Gift: &key})

	earned := u.earned
	if answer.Reward = u.pay(owed); gift.Price > 0 {
		u.earned = earned
	}
	event := checkin.Event{Type: "CLAIMED", Gift: &key, Reward: answer.Reward}
	if answer.Prize != "" {
		event.Prize = new(answer.Prize)
	}
	u.report(event)
	return answer
}

func (u *User) intervalEnd(every checkin.Interval) func() time.Time {
	if every == "ONCE" {
		return func() time.Time { return forEver }
	}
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
	gift, _ := u.world.gift(key)
	if until := u.claims[key].until; until.After(u.now) && gift.Every != "ANY_TIME" && (gift.Every == "ONCE" || !until.Equal(forEver)) {
		return &until
	}
	return nil
}
