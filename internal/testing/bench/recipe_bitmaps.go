package main

import (
	"context"
	"math/bits"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/checkin/days"
)

// checkInFunc checks a user in at an instant, which is given in their zone, and returns their streak.
type checkInFunc func(ctx context.Context, user person, now time.Time) (streak int, err error)

// twoBitmaps is the usual Redis recipe: a bitmap for each day with the user's id
// as the offset, and one for each user with the day of the year as the offset.
type twoBitmaps struct{ redis *redis.Client }

func recipeDayKey(now time.Time) string { return "checkin_" + now.Format("060102") }
func recipeUserKey(user person) string  { return "checkin_user_" + user.id }

// checkIn is the recipe as it is usually written.
func (r twoBitmaps) checkIn(ctx context.Context, user person, now time.Time) (streak int, err error) {
	key, today := recipeUserKey(user), int64(now.YearDay()-1)
	done, err := r.redis.GetBit(ctx, key, today).Result()
	if err != nil {
		return 0, err
	}
	if done == 0 {
		if err := r.redis.SetBit(ctx, recipeDayKey(now), int64(user.number), 1).Err(); err != nil {
			return 0, err
		}
		if err := r.redis.SetBit(ctx, key, today, 1).Err(); err != nil {
			return 0, err
		}
	}
	for day := today; day >= 0; day-- {
		if bit, err := r.redis.GetBit(ctx, key, day).Result(); err != nil || bit == 0 {
			return streak, err
		}
		streak++
	}
	return streak, nil
}

// checkInAtItsBest takes one round trip for a streak of under 63 days, the most
// that BITFIELD reads at once.
func (r twoBitmaps) checkInAtItsBest(ctx context.Context, user person, now time.Time) (streak int, err error) {
	key, end := recipeUserKey(user), now.YearDay()
	pipe := r.redis.Pipeline()
	pipe.SetBit(ctx, recipeDayKey(now), int64(user.number), 1)
	pipe.SetBit(ctx, key, int64(end-1), 1)
	return streakTo(ctx, pipe, key, end)
}

// streakTo counts the ones that end before an offset. Its first round trip takes along what pipe holds.
func streakTo(ctx context.Context, pipe redis.Pipeliner, key string, end int) (streak int, err error) {
	for {
		width := min(63, end)
		field := pipe.BitField(ctx, key, "GET", "u"+strconv.Itoa(width), end-width)
		if _, err := pipe.Exec(ctx); err != nil {
			return 0, err
		}
		run := bits.TrailingZeros64(^uint64(field.Val()[0]))
		if streak, end = streak+run, end-width; run < width || end == 0 {
			return streak, nil
		}
	}
}

// seed writes each bitmap whole, which leaves it smaller than SETBIT would.
func (r twoBitmaps) seed(ctx context.Context, p population) error {
	set := func(bitmap []byte, offset int) []byte {
		bitmap = append(bitmap, make([]byte, max(0, offset/8+1-len(bitmap)))...)
		bitmap[offset/8] |= 0x80 >> (offset % 8)
		return bitmap
	}
	days := map[days.Day][]byte{}
	pipe := r.redis.Pipeline()
	for i := range p.ids {
		user := p.person(i)
		var own []byte
		for day := range user.record.CheckedIn.All() {
			own, days[day] = set(own, noonOf(day).YearDay()-1), set(days[day], user.number)
		}
		pipe.Set(ctx, recipeUserKey(user), own, 0)
	}
	for day, bitmap := range days {
		pipe.Set(ctx, recipeDayKey(noonOf(day)), bitmap, 0)
	}
	_, err := pipe.Exec(ctx)
	return err
}
