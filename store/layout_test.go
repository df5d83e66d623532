package store_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/clock"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
)

var updateLayout = flag.Bool("update-layout", false, "write testdata/layout.txt again; only while that layout is not released")

// The golden file pins what Redis holds: the hash of ids, the tags, the day
// epoch, the bit order, and the form of every key and value.

func TestTheCurrentLayoutStaysAsItIs(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s := playForLayout(t, engine, func(p *checkin.Program) {
			p.RemindHours, p.HistoryLength, p.Tags = new(3), 1, []string{"vip"}
			p.Leaderboards = append(p.Leaderboards, checkin.ByWeekDays)
			p.GroupLeaderboards = []checkin.Ranking{checkin.ByCurrentStreak, checkin.ByMonthDays}
		})
		_, err := s.UpdateUser(t.Context(), store.Call{Program: "default", UserID: "a"}, checkin.Profile{Group: new("red"), AddTags: []string{"vip"}})
		require.NoError(t, err)

		const golden = "testdata/layout.txt"
		got := dumpLayout(t, engine.Client(t))
		if *updateLayout {
			require.NoError(t, os.WriteFile(golden, []byte(got), 0o644))
		}
		want, err := os.ReadFile(golden)
		require.NoError(t, err)
		assert.Equal(t, string(want), got)
	})
}

func playForLayout(t *testing.T, engine storetest.Engine, edit func(*checkin.Program)) *store.Store {
	ctx := t.Context()
	s := engine.Open(t, store.Options{Clock: clock.StoppedAt(storetest.Instant(t, "2026-05-01T10:00:00Z")), ChunkBits: 8})
	storetest.SaveProgram(t, s, "default", func(p *checkin.Program) {
		p.Partitions, p.Cycle = 2, []checkin.Reward{{Points: 5, Items: []checkin.Item{{Name: "coupon", Quantity: 1}}}}
		p.Categories = []string{"orders"}
		edit(p)
	})
	for userID := range strings.FieldsSeq("7 007 4294967295 小明 {a}:b a b c d e f g h i j k l") {
		storetest.CheckIn(t, s, userID)
	}
	require.NoError(t, s.SetClock(storetest.Instant(t, "2026-05-02T08:00:00Z")))
	_, err := s.CheckIn(ctx, store.Call{Program: "default", UserID: "007", IdempotencyKey: new("retry")}, checkin.Visit{})
	require.NoError(t, err)
	for points := range 3 {
		order := checkin.Adjustment{Points: points, Reference: new(fmt.Sprint("order ", points)), Category: new("orders")}
		_, err = s.Adjust(ctx, store.Call{Program: "default", UserID: "b"}, order)
		require.NoError(t, err)
	}
	_, err = s.UpdateUser(ctx, store.Call{Program: "default", UserID: "7"}, checkin.Profile{Hidden: new(true)})
	require.NoError(t, err)
	return s
}

// dumpLayout lists the default program's keys and values, less what is random.
func dumpLayout(t *testing.T, raw *redis.Client) string {
	var dump strings.Builder
	for _, key := range slices.Sorted(slices.Values(storetest.Keys(t, raw, "*"))) {
		// These hold random tokens, or have random names.
		if regexp.MustCompile(`^daymark:\{programs}:|}:(memo$|sent:|deadlines$)`).MatchString(key) {
			continue
		}
		fmt.Fprintln(&dump, key)
		for _, value := range contents(t, raw, key) {
			fmt.Fprintf(&dump, "\t%#q\n", value)
		}
	}
	text := dump.String()
	for _, random := range regexp.MustCompile(`"(generation|revision|token|drawSecret)":"(\w+)"`).FindAllStringSubmatch(text, -1) {
		text = strings.ReplaceAll(text, random[2], strings.ToUpper(random[1]))
	}
	return text
}

func contents(t *testing.T, raw *redis.Client, key string) (values []string) {
	switch ctx := t.Context(); raw.Type(ctx, key).Val() {
	case "string":
		values = []string{raw.Get(ctx, key).Val()}
	case "zset":
		for _, member := range raw.ZRangeWithScores(ctx, key, 0, -1).Val() {
			values = append(values, strings.TrimSuffix(fmt.Sprint(member.Member, "=", member.Score), "=0"))
		}
	case "list":
		values = raw.LRange(ctx, key, 0, -1).Val()
	case "hash":
		for field, value := range raw.HGetAll(ctx, key).Val() {
			values = append(values, field+"="+value)
		}
		slices.Sort(values)
	case "stream":
		for _, entry := range raw.XRange(ctx, key, "-", "+").Val() {
			values = append(values, fmt.Sprint("e=", entry.Values["e"]))
		}
	}
	return values
}

func TestEachPartitionLiesInItsOwnShareOfClusterSlots(t *testing.T) {
	port, err := redistest.FreePort()
	require.NoError(t, err)
	slots := storetest.On(redistest.New(t, "--cluster-enabled", "yes", "--cluster-port", fmt.Sprint(port))).Client(t)
	engine := storetest.On(redistest.New(t))
	ctx, s, raw := t.Context(), engine.Open(t, store.Options{}), engine.Client(t)
	for _, n := range []int{1, 3, 16, checkin.MaxPartitions} {
		p, err := s.SaveProgram(ctx, fmt.Sprint("spread", n), func(p *checkin.Program) { p.Partitions = n })
		require.NoError(t, err)
		shares := map[int]bool{}
		for _, fence := range raw.Keys(ctx, "*:"+p.Generation()+":*:fence").Val() {
			shares[int(slots.ClusterKeySlot(ctx, fence).Val())*n/16384] = true
		}
		assert.Len(t, shares, n)
	}
}

func TestANewerLayoutIsRefused(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		require.NoError(t, engine.Client(t).HSet(t.Context(), "daymark:{programs}", "default", `{"layout":4,"rules":[]}`).Err())
		_, err := engine.Open(t, store.Options{}).User(t.Context(), "default", "ann")
		assert.ErrorContains(t, err, "upgrade Daymark")
	})
}
