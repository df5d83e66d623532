package analytics

import (
	"context"
	"math/bits"

	"daymark/checkin/days"
)

// DaysBucket is the users with MinDays to MaxDays days. A nil MaxDays has no end.
type DaysBucket struct {
	MinDays int
	MaxDays *int
	Users   int
}

// Stickiness returns how many users checked in on exactly 1, 2, 3… days of a range.
func (a *Analytics) Stickiness(ctx context.Context, from, to days.Day) ([]DaysBucket, error) {
	days := days.Range{From: from, To: to}
	if err := days.Check(); err != nil {
		return nil, err
	}
	users, err := a.rememberedTogether(ctx, "stickiness", a.within(anyDay(days)), days.Days(), func() ([]int, error) {
		return a.usersByDays(ctx, days)
	})
	buckets := make([]DaysBucket, len(users))
	for i := range buckets {
		buckets[i] = DaysBucket{MinDays: i + 1, MaxDays: new(i + 1), Users: users[i]}
	}
	return buckets, err
}

// usersByDays counts in Go, because BITOP cannot add. An adder made of its
// operations would take several passes for each day.
func (a *Analytics) usersByDays(ctx context.Context, dates days.Range) ([]int, error) {
	passes := dates.Days()*fetchPasses + passesToFetch(a.where)
	users, err := a.sumInGo(ctx, 1+dates.Days(), passes, func(ctx context.Context, c chunk, add addFunc) error {
		t := make(tally, bits.Len(uint(dates.Days())))
		if err := c.eachDay(ctx, dates, a.where, func(_ days.Day, came bitmap) { t.add(came) }); err != nil {
			return err
		}
		for word := range t[0] {
			t.split(word, len(t)-1, ^uint64(0), 0, add)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return users[1:], nil
}

// tally holds a number for each user of a chunk: bitmap n has bit n of each.
type tally []bitmap

// add adds 1 for each user in carry, which it overwrites.
func (t tally) add(carry bitmap) {
	for n := range t {
		t[n] = t[n].padded(len(carry))
		digits := t[n][:len(carry)]
		for i, word := range carry {
			digits[i], carry[i] = digits[i]^word, digits[i]&word
		}
	}
}

// split reports how many of some users of one word have each number. Their bits
// above bit n are known to make up number.
func (t tally) split(word, n int, users uint64, number int, report func(number, users int)) {
	switch {
	case users == 0:
	case n < 0:
		report(number, bits.OnesCount64(users))
	default:
		t.split(word, n-1, users&t[n][word], number|1<<n, report)
		t.split(word, n-1, users&^t[n][word], number, report)
	}
}
