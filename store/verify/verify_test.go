package verify_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/clock"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/verify"
)

// indexed is the sample program, in chunks of 16 users, with a way to damage it.
type indexed struct {
	*testing.T
	store *store.Store
	raw   *redis.Client
	// part starts the keys of u1's partition.
	part string
}

func newIndexed(t *testing.T, engine storetest.Engine) indexed {
	s := engine.Open(t, store.Options{ChunkBits: 16, Clock: clock.StoppedAt(storetest.Instant(t, storetest.SampleStart))})
	storetest.PlaySample(t, s)
	_, err := s.CheckIn(t.Context(), store.Call{Program: "default", UserID: "u1"}, checkin.Visit{})
	require.NoError(t, err)
	storetest.SaveProgram(t, s, "default", func(p *checkin.Program) { p.Tags = []string{"ios"} })
	_, err = s.UpdateUser(t.Context(), store.Call{Program: "default", UserID: "u1"}, checkin.Profile{AddTags: []string{"ios"}})
	require.NoError(t, err)
	raw := engine.Client(t)
	return indexed{t, s, raw, strings.TrimSuffix(raw.Keys(t.Context(), "*:u:u1").Val()[0], "u:u1")}
}

// do runs a command on a key of u1's partition.
func (x indexed) do(command, name string, args ...any) *redis.Cmd {
	cmd := x.raw.Do(x.Context(), append([]any{command, x.part + name}, args...)...)
	require.NoError(x, cmd.Err())
	return cmd
}

func (x indexed) verify(repair bool) (found []verify.Mismatch) {
	p, err := x.store.Program(x.Context(), "default")
	require.NoError(x, err)
	_, err = verify.Run(x.Context(), p, repair, func(m verify.Mismatch) { found = append(found, m) })
	require.NoError(x, err)
	return found
}

// The boards are those that can be read on the sample's last day, 4 March 2026.
var derivedKey = regexp.MustCompile(`\}:(day:|first:|everyone:|tag:|ids:|counts|expiry|next|(?:rank|board):(\w+:0|MONTH_DAYS|EARLIEST:2051[5-9]))`)

// index returns what each derived key means, leaving out those that mean nothing.
func (x indexed) index() map[string]string {
	ctx, index := x.Context(), map[string]string{}
	for _, key := range x.raw.Keys(ctx, "*").Val() {
		if !derivedKey.MatchString(key) {
			continue
		}
		var content string
		switch x.raw.Type(ctx, key).Val() {
		case "string":
			content = strings.TrimRight(x.raw.Get(ctx, key).Val(), "\x00")
		case "zset":
			content = fmt.Sprint(x.raw.ZRangeWithScores(ctx, key, 0, -1).Val())
		case "hash":
			fields := x.raw.HGetAll(ctx, key).Val()
			for name, value := range fields {
				if value == "0" {
					delete(fields, name)
				}
			}
			content = fmt.Sprint(fields)
		default:
			content = "another type"
		}
		if content != "" {
			index[key] = content
		}
	}
	return index
}

// findsAndRepairs checks that verify alone changes nothing, and that a repair gives want.
func (x indexed) findsAndRepairs(want map[string]string) []verify.Mismatch {
	damaged := x.index()
	found := x.verify(false)
	require.NotEmpty(x, found)
	require.Equal(x, damaged, x.index())
	for _, m := range x.verify(true) {
		require.True(x, m.Repaired, m)
	}
	require.Equal(x, want, x.index())
	return found
}

func TestVerifyFindsAndRepairsEachKindOfDamage(t *testing.T) {
	const today, total = "20516", "rank:TOTAL_DAYS:0"
	last := func(x indexed, board string) string { return x.do("zrange", board, -1, -1).Val().([]any)[0].(string) }
	damages := []struct {
		name   string
		damage func(indexed)
		// Every mismatch has this subject, so no sound key is blamed.
		subject verify.Subject
		problem string
	}{
		{"a day's bits are cleared", func(x indexed) { x.do("set", "day:"+today+":0", "") }, verify.InBitmaps, "missing from the bitmap of 2026-03-04"},
		{"a day's bits are all set", func(x indexed) { x.do("set", "day:"+today+":0", "\xff\xff") }, verify.InBitmaps, "is stray in the bitmap of 2026-03-04"},
		{"a stray first day", func(x indexed) { x.do("setbit", "first:20000:0", 3, 1) }, verify.InBitmaps, "first check-ins on 2024-10-04"},
		{"a stray day", func(x indexed) { x.do("setbit", "day:20000:1", 1, 1) }, verify.InBitmaps, "bit 1 is stray"},
		{"a chunk past the last user", func(x indexed) { x.do("setbit", "everyone:900", 5, 1) }, verify.InBitmaps, "past the last user"},
		{"a bit past the chunk", func(x indexed) { x.do("setbit", "everyone:0", 80_000, 1) }, verify.InBitmaps, "past the last user"},
		{"a tag's bits are cleared", func(x indexed) { x.do("del", "tag:1:0", x.part+"tag:1:1") }, verify.InBitmaps, "missing from the bitmap of tag number 1"},
		{"a tag that nobody has", func(x indexed) { x.do("setbit", "tag:9:0", 3, 1) }, verify.InBitmaps, "bit 3 is stray in the bitmap of tag number 9"},
		{"a count is too high", func(x indexed) { x.do("hincrby", "counts", today, 1) }, verify.InCounts, "count of 2026-03-04"},
		{"a count is no number", func(x indexed) { x.do("hset", "counts", today, "many") }, verify.InCounts, "count of 2026-03-04"},
		{"a count of an empty day", func(x indexed) { x.do("hset", "counts", "19000", 4) }, verify.InCounts, "count of 2022-01-08"},
		{"a count of no day", func(x indexed) { x.do("hset", "counts", "soon", 4) }, verify.InCounts, "stray field"},
		{"the id map names a stranger", func(x indexed) { x.do("hset", "ids:0", x.numberOfU1(), "nobody") }, verify.InNumbers, "does not lead to the user"},
		{"the id map names a user twice", func(x indexed) { x.do("hset", "ids:7", 3, "u1") }, verify.InNumbers, "a number that is not theirs"},
		{"the id map has no such place", func(x indexed) { x.do("hset", "ids:0", 128, "u1") }, verify.InNumbers, "stray field"},
		{"the id map has an empty id", func(x indexed) { x.do("hset", "ids:0", 127, "") }, verify.InNumbers, "stray field"},
		{"the next number is too low", func(x indexed) { x.do("set", "next", 2) }, verify.InNumbers, "next number"},
		{"the next number is no number", func(x indexed) { x.do("set", "next", "1e3") }, verify.InNumbers, "next number"},
		{"a member is missing", func(x indexed) { x.do("zrem", total, last(x, total)) }, verify.InBoards, "missing from their place on the TOTAL_DAYS board"},
		{"a member has another score", func(x indexed) { x.do("zadd", "expiry", 5, last(x, "expiry")) }, verify.InBoards, "missing from their place on the list of live streaks"},
		{"a stranger ranks", func(x indexed) { x.do("zadd", "rank:EARLIEST:"+today, 0, "nobody") }, verify.InBoards, "EARLIEST board of 2026-03-04"},
		{"members name nobody", func(x indexed) { x.do("zadd", "expiry", 0, "", -1, "x") }, verify.InBoards, "stray entry"},
		{"a key of no day", func(x indexed) { x.do("set", "day:never:0", "x") }, verify.InKeys, "no record can call for"},
		{"a board of no ranking", func(x indexed) { x.do("zadd", "rank:LUCK:0", 0, "x") }, verify.InKeys, "no record can call for"},
		{"a key of no partition", func(x indexed) {
			x.part = strings.Replace(x.part, "{", "{elsewhere", 1)
			x.do("set", "everyone:0", "x")
		}, verify.InKeys, "no record can call for"},
		{"the fence has another type", func(x indexed) { x.do("del", "fence"); x.do("rpush", "fence", "x") }, verify.InKeys, "is not a string"},
	}
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		x := newIndexed(t, engine)
		want := x.index()
		require.Empty(t, x.verify(false))
		for _, d := range damages {
			t.Run(d.name, func(t *testing.T) {
				x.T = t
				d.damage(x)
				memo := x.raw.Get(t.Context(), x.part+"memo").Val()
				found := x.findsAndRepairs(want)
				for _, m := range found {
					assert.Equal(t, d.subject, m.Subject, m)
				}
				assert.Contains(t, fmt.Sprint(found), d.problem)
				if strings.HasPrefix(found[0].Key, x.part) {
					assert.NotEqual(t, memo, x.do("get", "memo").Val())
				}
			})
		}
	})
}

// numberOfU1 looks that user up in the first block of the id map.
func (x indexed) numberOfU1() string {
	const userID = "u1"
	for place, holder := range x.raw.HGetAll(x.Context(), x.part+"ids:0").Val() {
		if holder == userID {
			return place
		}
	}
	require.FailNow(x, "no number", userID)
	return ""
}

func TestVerifyRebuildsAnyKeyThatIsDeletedOrHasAnotherType(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		x := newIndexed(t, engine)
		want := x.index()
		// Keys whose names differ only in a day or a chunk are of one kind.
		kinds := map[string]string{}
		for _, key := range slices.Sorted(maps.Keys(want)) {
			if name, ours := strings.CutPrefix(key, x.part); ours {
				kinds[strings.TrimRight(name, ":0123456789")] = name
			}
		}
		require.Len(t, kinds, 14)
		for _, name := range kinds {
			x.do("del", name)
			x.findsAndRepairs(want)

			x.do("del", name)
			x.do("rpush", name, "x")
			found := x.findsAndRepairs(want)
			require.Len(t, found, 1, name)
			assert.Equal(t, x.part+name, found[0].Key)
		}
		for key := range want {
			require.NoError(t, x.raw.Del(t.Context(), key).Err())
		}
		x.findsAndRepairs(want)
	})
}

func TestRepairFillsABoardThatWasTurnedOnLater(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		x := newIndexed(t, engine)
		require.NoError(t, storetest.Sweep(t.Context(), x.store), "catching up would drop the lapsed streaks")
		want := x.index()
		for _, boards := range [][]checkin.Ranking{nil, checkin.DefaultRankings} {
			require.Empty(t, x.verify(false))
			_, err := x.store.SaveProgram(t.Context(), "default", func(p *checkin.Program) { p.Leaderboards = boards })
			require.NoError(t, err)
		}
		assert.Empty(t, x.verify(false), "a board that is still filling is no mismatch")
		assert.NotEqual(t, want, x.index())
		assert.Empty(t, x.verify(true))
		assert.Equal(t, want, x.index())
	})
}

func TestRepairPartsUsersWhoShareANumber(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, x := t.Context(), newIndexed(t, engine)
		before := storetest.DailyCount(t, x.store, nil)
		x.do("del", "next")
		for i := range 20 {
			_, err := x.store.CheckIn(ctx, store.Call{Program: "default", UserID: fmt.Sprint("new", i)}, checkin.Visit{})
			require.NoError(t, err)
		}
		assert.Contains(t, fmt.Sprint(x.verify(false)), "has the same number")
		users := x.records()

		x.verify(true)
		assert.Empty(t, x.verify(false))
		assert.Equal(t, users, x.records())
		after := storetest.DailyCount(t, x.store, nil)
		assert.Equal(t, before+20, after)
	})
}

// records fails if a user comes twice.
func (x indexed) records() map[string]checkin.Record {
	p, err := x.store.Program(x.Context(), "default")
	require.NoError(x, err)
	records := map[string]checkin.Record{}
	require.NoError(x, p.Records(x.Context(), func(userID string, record checkin.Record) error {
		require.NotContains(x, records, userID)
		records[userID] = record
		return nil
	}))
	return records
}

func TestADamagedRecordIsNamedAndItsIndexLeftAlone(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		x := newIndexed(t, engine)
		want := x.index()
		for _, damage := range [][]string{
			{"set", "\x01cut", "is damaged"}, {"set", "\x09", "upgrade Daymark"}, {"rpush", "x", "is not a string"},
		} {
			x.do("del", "u:u1")
			x.do(damage[0], "u:u1", damage[1])
			found := x.verify(true)
			require.Len(t, found, 1)
			assert.Contains(t, found[0].Problem, damage[2])
			found[0].Problem = ""
			assert.Equal(t, verify.Mismatch{Subject: verify.InRecords, Key: x.part + "u:u1", UserID: "u1"}, found[0])
			assert.Equal(t, want, x.index())
		}
		// A record put back from elsewhere brings a number that may be another's.
		others := slices.Sorted(slices.Values(x.raw.HVals(t.Context(), x.part+"ids:0").Val()))
		other := others[len(others)-1]
		x.do("set", "u:u1", x.do("get", "u:"+other).Val())
		assert.Contains(t, fmt.Sprint(x.verify(true)), "has the same number")
		assert.Empty(t, x.verify(false))

		x.do("del", "u:u1")
		assert.NotEmpty(t, x.verify(true))
		assert.Empty(t, x.verify(false))
		assert.NotRegexp(t, `u1\b`, fmt.Sprint(x.index()))
	})
}

// keepWriting writes, moves the clock and saves the rules until stop is called.
func (x indexed) keepWriting() (stop func()) {
	ctx, cancel := context.WithCancel(x.Context())
	var writers sync.WaitGroup
	for seed := range uint64(3) {
		writers.Go(func() {
			for i, random := 1, rand.New(rand.NewPCG(seed, 0)); ctx.Err() == nil; i++ {
				assert.NoError(x, storetest.WriteAtRandom(x, x.store, random))
				if seed == 0 && i%20 == 0 && i < 300 {
					assert.NoError(x, x.store.SetClock(x.store.Now(ctx).Add(7*time.Hour)))
					_, err := x.store.SaveProgram(x.Context(), "default", func(*checkin.Program) {})
					assert.NoError(x, err)
					assert.NoError(x, storetest.Sweep(x.Context(), x.store))
				}
			}
		})
	}
	return func() {
		cancel()
		writers.Wait()
	}
}

func TestVerifyRaisesNoFalseAlarmAndRepairsWhileWritesGoOn(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		x := newIndexed(t, engine)
		// Nobody writes to these, so no damage to their entries heals by itself.
		for i := range 10 {
			_, err := x.store.CheckIn(t.Context(), store.Call{Program: "default", UserID: fmt.Sprint("quiet", i)}, checkin.Visit{})
			require.NoError(t, err)
		}
		defer x.keepWriting()()
		for range 6 {
			require.Empty(t, x.verify(false))
			x.records()
		}
		for _, name := range []string{"counts", "ids:0", "next", "rank:TOTAL_DAYS:0"} {
			x.do("del", name)
			require.NotEmpty(t, x.verify(true), name)
			require.Empty(t, x.verify(false), name)
		}
	})
}

func TestAWalkFailsIfItsProgramIsDeleted(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, x := t.Context(), newIndexed(t, engine)
		p, err := x.store.Program(ctx, "default")
		require.NoError(t, err)
		_, err = x.store.DeleteProgram(ctx, "default")
		require.NoError(t, err)
		assert.ErrorIs(t, p.Records(ctx, func(string, checkin.Record) error { return nil }), store.ErrProgramGone)
		_, err = verify.Run(ctx, p, true, func(m verify.Mismatch) { t.Error(m) })
		assert.ErrorIs(t, err, store.ErrProgramGone)
	})
}
