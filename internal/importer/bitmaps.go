package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/days"
)

// One round trip reads about roundBytes from the source, as the same stretch of
// every key, so neither Redis nor this process ever holds much.
const (
	roundBytes    = 4 << 20
	maxSliceBytes = 256 << 10
	minSliceBytes = 256
)

// BitmapOptions say which keys to read.
type BitmapOptions struct {
	URL  string
	Keys *KeyPattern
	// Days leaves out the keys of other dates.
	Days days.Range
	Now  time.Time
	// Report is told of each key whose date has not begun anywhere.
	Report func(BadRow)
}

// Bitmaps is the day bitmaps in another Redis, which it only reads.
type Bitmaps struct {
	// Keys counts the bitmaps, and Days runs from the first to the last.
	Keys    int
	Days    days.Range
	Skipped SkippedKeys

	client redis.UniversalClient
	keys   []dayKey
}

// SkippedKeys counts the keys that start and end like the pattern, but are not read.
type SkippedKeys struct{ NotDates, NotStrings, OutOfRange int }

func (s SkippedKeys) String() string {
	return fmt.Sprintf("skipped %d without a date, %d of another type, %d outside --since and --until", s.NotDates, s.NotStrings, s.OutOfRange)
}

type dayKey struct {
	name  string
	day   days.Day
	entry checkin.Entry
	safe  bool
	bytes int64
}

// OpenBitmaps finds the keys. The caller closes the result.
func OpenBitmaps(ctx context.Context, options BitmapOptions) (*Bitmaps, error) {
	client, err := dial(ctx, options.URL)
	if err != nil {
		return nil, fmt.Errorf("--from: %w", err)
	}
	b := &Bitmaps{client: client}
	if err := b.find(ctx, options); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

// Close lets go of the source.
func (b *Bitmaps) Close() error { return b.client.Close() }

func (b *Bitmaps) find(ctx context.Context, options BitmapOptions) error {
	names, err := scan(ctx, b.client, options.Keys.glob)
	if err != nil {
		return fmt.Errorf("--from: %w", err)
	}
	// No zone is more than 14 hours ahead of UTC.
	latest := days.Date(options.Now.UTC().Add(14 * time.Hour).Date())
	for _, name := range names {
		switch day, ok := options.Keys.day(name); {
		case !ok:
			b.Skipped.NotDates++
		case !options.Days.Contains(day):
			b.Skipped.OutOfRange++
		case day > latest:
			options.Report(BadRow{Value: name, Reason: fmt.Sprintf(
				"is in the future, on %s: it may be a user's own key, so set --since and --until to the days on which the old system ran", day)})
		default:
			entry := checkin.EntryOn(day)
			b.keys = append(b.keys, dayKey{name: name, day: day, entry: entry, safe: entry.SafeAt(options.Now)})
		}
	}
	if err := b.measure(ctx); err != nil {
		return fmt.Errorf("--from: %w", err)
	}
	if b.Keys = len(b.keys); b.Keys == 0 {
		return fmt.Errorf("--keys: no bitmap of a day up to today is named like %q (%s)", options.Keys.text, b.Skipped)
	}
	b.Days = days.Range{From: days.Max, To: days.Min}
	for _, key := range b.keys {
		b.Days = days.Range{From: min(b.Days.From, key.day), To: max(b.Days.To, key.day)}
	}
	return nil
}

// measure finds each key's length, puts the longest first, and drops those of
// another type.
func (b *Bitmaps) measure(ctx context.Context) error {
	pipe := b.client.Pipeline()
	lengths := make([]*redis.IntCmd, len(b.keys))
	for i, key := range b.keys {
		lengths[i] = pipe.StrLen(ctx, key.name)
	}
	if _, err := pipe.Exec(ctx); err != nil && !redis.HasErrorPrefix(err, "WRONGTYPE") {
		return err
	}
	var bitmaps []dayKey
	for i, key := range b.keys {
		var err error
		switch key.bytes, err = lengths[i].Result(); {
		case redis.HasErrorPrefix(err, "WRONGTYPE"):
			b.Skipped.NotStrings++
		case err != nil:
			return err
		default:
			bitmaps = append(bitmaps, key)
		}
	}
	b.keys = slices.SortedStableFunc(slices.Values(bitmaps), func(x, y dayKey) int { return cmp.Compare(y.bytes, x.bytes) })
	return nil
}

// Each yields the users in the order of their ids.
func (b *Bitmaps) Each(ctx context.Context, yield func(User) error) error {
	keys := b.keys
	for from := int64(0); ; {
		for len(keys) > 0 && keys[len(keys)-1].bytes <= from {
			keys = keys[:len(keys)-1]
		}
		if len(keys) == 0 {
			return nil
		}
		size := int64(min(max(roundBytes/len(keys), minSliceBytes), maxSliceBytes))
		pipe := b.client.Pipeline()
		replies := make([]*redis.StringCmd, len(keys))
		for i, key := range keys {
			replies[i] = pipe.GetRange(ctx, key.name, from, from+size-1)
		}
		if _, err := pipe.Exec(ctx); err != nil {
			return fmt.Errorf("--from: %w", err)
		}
		stretches := make([]string, len(keys))
		for i, reply := range replies {
			// One high id makes a key long and all but empty.
			if stretch := reply.Val(); strings.Count(stretch, "\x00") < len(stretch) {
				stretches[i] = stretch
			}
		}
		if err := transpose(keys, stretches, from, yield); err != nil {
			return err
		}
		from += size
	}
}

// transpose turns the same stretch of every day's bitmap, from the byte from
// on, into each user's days.
func transpose(keys []dayKey, stretches []string, from int64, yield func(User) error) error {
	var anyDay []byte
	for _, stretch := range stretches {
		anyDay = append(anyDay, make([]byte, max(0, len(stretch)-len(anyDay)))...)
		for i := range len(stretch) {
			anyDay[i] |= stretch[i]
		}
	}
	for i, present := range anyDay {
		// Offset 0 is the highest bit of the first byte.
		for bit := 0; present<<bit != 0; bit++ {
			mask := byte(0x80) >> bit
			if present&mask == 0 {
				continue
			}
			user := User{ID: strconv.FormatInt((from+int64(i))*8+int64(bit), 10)}
			for k, stretch := range stretches {
				switch key := &keys[k]; {
				case i >= len(stretch) || stretch[i]&mask == 0:
				case key.safe:
					user.Past.Entries = append(user.Past.Entries, key.entry)
				default:
					user.Borderline = append(user.Borderline, Borderline{key.entry, BadRow{Value: key.name}})
				}
			}
			if err := yield(user); err != nil {
				return err
			}
		}
	}
	return nil
}
