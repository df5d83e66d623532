package transfer_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/clock"
	"daymark/internal/backup"
	"daymark/internal/embedded"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/internal/layout"
)

// samples are rows of every scope and type, which no code knows but through the table.
var samples []layout.Row

func init() {
	for scope, types := range map[layout.Scope][]layout.Type{
		layout.OfUser:      {layout.String, layout.Hash, layout.List, layout.UnsortedSet, layout.SortedSet, layout.Stream},
		layout.OfProgram:   {layout.String, layout.Hash, layout.List, layout.UnsortedSet, layout.SortedSet, layout.Stream},
		layout.ByUser:      {layout.Hash, layout.UnsortedSet, layout.SortedSet},
		layout.Summed:      {layout.Hash},
		layout.OfPartition: {layout.SortedSet},
		layout.OfAll:       {layout.SortedSet},
		layout.OfAccess:    {layout.Hash},
	} {
		for _, kind := range types {
			samples = append(samples, layout.Row{Name: fmt.Sprint("sample", scope, kind), Type: kind, Life: layout.Kept, Scope: scope})
		}
	}
	layout.Table = append(layout.Table, samples...)
}

// entries is more than a page of a scan and a piece of a file hold.
const entries = 2100

// keyFor returns where an entry of a row belongs. Its name stands for a user's id.
func keyFor(p *store.Program, row layout.Row, entry string) string {
	switch {
	case row.Scope.Shared():
		return p.Store.Keys.ProgramsKey() + ":" + row.Name
	case row.Scope == layout.OfUser:
		return p.PartitionOf("ann").UserKey(row.Name, "ann")
	case row.Scope == layout.ByUser:
		return string(p.PartitionOf(entry)) + row.Name
	default:
		return string(p.Parts[0]) + row.Name
	}
}

// fill writes the samples, and returns what contents must find of them.
func fill(t *testing.T, s *store.Store) map[string][]string {
	ctx := t.Context()
	storetest.SaveProgram(t, s, "default", func(p *checkin.Program) { p.Partitions = 3 })
	storetest.CheckIn(t, s, "ann")
	p, err := s.Program(ctx, "default")
	require.NoError(t, err)
	for _, row := range samples {
		require.NoError(t, s.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
			for i := range entries {
				entry := fmt.Sprint("\xff", i)
				switch key := keyFor(p, row, entry); row.Type {
				case layout.String:
					pipe.Set(ctx, key, entry, 0)
					return
				case layout.Hash:
					pipe.HSet(ctx, key, entry, i)
				case layout.List:
					pipe.RPush(ctx, key, entry)
				case layout.UnsortedSet:
					pipe.SAdd(ctx, key, entry)
				case layout.SortedSet:
					pipe.ZAdd(ctx, key, redis.Z{Member: entry, Score: float64(i) / 3})
				case layout.Stream:
					pipe.XAdd(ctx, &redis.XAddArgs{Stream: key, Values: []string{"e", entry}})
				}
			}
		}))
	}
	return contents(t, s)
}

// contents returns the entries of each sample row, and checks that each lies in its place.
func contents(t *testing.T, s *store.Store) map[string][]string {
	ctx, found := t.Context(), map[string][]string{}
	p, err := s.Program(ctx, "default")
	require.NoError(t, err)
	require.NoError(t, s.Redis.Scan(ctx, string(s.Keys)+":", func(keys []string) error {
		for _, key := range keys {
			if row, _ := s.Keys.RowOf(key); slices.Contains(samples, row) {
				values := valuesOf(t, s, key, row.Type)
				entry, _, _ := strings.Cut(values[0], "=")
				assert.Equal(t, keyFor(p, row, entry), key)
				found[row.Name] = slices.Sorted(slices.Values(append(found[row.Name], values...)))
			}
		}
		return nil
	}))
	return found
}

func valuesOf(t *testing.T, s *store.Store, key string, kind layout.Type) (values []string) {
	ctx := t.Context()
	read := redis.NewCmd(ctx, map[layout.Type][]any{
		layout.String: {"mget", key}, layout.Hash: {"hscan", key, 0, "count", 1 << 20}, layout.List: {"lrange", key, 0, -1},
		layout.UnsortedSet: {"smembers", key}, layout.SortedSet: {"zscan", key, 0, "count", 1 << 20}, layout.Stream: {"xrange", key, "-", "+"},
	}[kind]...)
	require.NoError(t, s.Redis.Do(ctx, read))
	reply := read.Val().([]any)
	switch kind {
	case layout.Hash, layout.SortedSet:
		for pair := range slices.Chunk(reply[1].([]any), 2) {
			values = append(values, fmt.Sprint(pair[0], "=", pair[1]))
		}
	case layout.UnsortedSet:
		for _, member := range reply {
			values = append(values, fmt.Sprint(member))
		}
	default:
		values = []string{layout.Digest(fmt.Sprint(reply))}
	}
	return values
}

func without(all map[string][]string, scopes ...layout.Scope) map[string][]string {
	rest := map[string][]string{}
	for _, row := range samples {
		if !slices.Contains(scopes, row.Scope) {
			rest[row.Name] = all[row.Name]
		}
	}
	return rest
}

func copyOf(t *testing.T, from, to *store.Store, choices backup.Choices) backup.Restored {
	var file bytes.Buffer
	_, err := backup.Write(t.Context(), from, &file)
	require.NoError(t, err)
	saved, err := backup.OpenStream(t.Context(), &file)
	require.NoError(t, err)
	defer saved.Close()
	restored, err := saved.Restore(t.Context(), to, choices)
	require.NoError(t, err)
	return restored
}

func followTheTable(t *testing.T, open func(prefix string) *store.Store) {
	from, plain, withAccess := open("from"), open("plain"), open("access")
	want := fill(t, from)

	assert.True(t, copyOf(t, from, plain, backup.Choices{Partitions: 5}).AccessLeftOut)
	assert.True(t, assert.ObjectsAreEqual(without(want, layout.OfPartition, layout.OfAccess), contents(t, plain)))
	assert.False(t, copyOf(t, from, withAccess, backup.Choices{WithAccess: true}).AccessLeftOut)
	assert.True(t, assert.ObjectsAreEqual(without(want, layout.OfPartition), contents(t, withAccess)))

	_, err := from.EraseUser(t.Context(), "default", "ann")
	require.NoError(t, err)
	assert.True(t, assert.ObjectsAreEqual(without(want, layout.OfUser), contents(t, from)))
}

func TestAKeptKeyNeedsOnlyItsRow(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		followTheTable(t, func(prefix string) *store.Store { return engine.Open(t, store.Options{Prefix: prefix}) })
	})
}

func TestAKeptKeyNeedsOnlyItsRowOnACluster(t *testing.T) {
	t.Parallel()
	cluster := redistest.NewCluster(t)
	followTheTable(t, func(prefix string) *store.Store {
		s, err := store.Open(t.Context(), store.Connection{URLs: []string{cluster.Masters[0].URL()}, Mode: store.Cluster}, store.Options{Prefix: prefix})
		require.NoError(t, err)
		t.Cleanup(func() { _ = s.Close() })
		return s
	})
}

func TestTheEmbeddedEngineSavesEveryKeptKey(t *testing.T) {
	t.Parallel()
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "daymark.data")
	var want map[string][]string
	require.NoError(t, embedded.With(ctx, path, embedded.Write, store.Options{}, func(s *store.Store) error {
		want = fill(t, s)
		return nil
	}))
	require.NoError(t, embedded.With(ctx, path, embedded.Read, store.Options{}, func(s *store.Store) error {
		assert.True(t, assert.ObjectsAreEqual(want, contents(t, s)))
		return nil
	}))

	saved, err := embedded.OpenBackup(ctx, path)
	require.NoError(t, err)
	defer saved.Close()
	require.NoError(t, embedded.InMemory(store.Options{}, func(s *store.Store) error {
		_, err := saved.Restore(ctx, s, backup.Choices{WithAccess: true})
		assert.True(t, assert.ObjectsAreEqual(want, contents(t, s)), "a restore of a data file brings the feeds too")
		return err
	}))
}

func TestSumsAreAddedUpAndTTLsGoOn(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, from, to, raw := t.Context(), engine.Open(t, store.Options{}), engine.Open(t, store.Options{Prefix: "to"}), engine.Client(t)
		storetest.CheckIn(t, from, "ann")
		p, err := from.Program(ctx, "default")
		require.NoError(t, err)
		sums, timed := fmt.Sprint("sample", layout.Summed, layout.Hash), fmt.Sprint("sample", layout.OfProgram, layout.String)
		for _, part := range p.Parts {
			raw.HSet(ctx, string(part)+sums, "spent", -3)
		}
		raw.Set(ctx, string(p.Parts[0])+timed, "", time.Hour)

		copyOf(t, from, to, backup.Choices{Partitions: 2})
		copied, err := to.Program(ctx, "default")
		require.NoError(t, err)
		assert.Equal(t, fmt.Sprint(-3*len(p.Parts)), raw.HGet(ctx, string(copied.Parts[0])+sums, "spent").Val())
		assert.InDelta(t, 60, raw.PTTL(ctx, string(copied.Parts[0])+timed).Val().Minutes(), 1)
	})
}

func TestTheSameDayHasTheSameEventIDAfterRestores(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		open := func(prefix string) *store.Store {
			return engine.Open(t, store.Options{Prefix: prefix, Clock: clock.StoppedAt(storetest.Instant(t, storetest.SampleStart))})
		}
		idOfCheckIn := func(s *store.Store) string {
			storetest.CheckIn(t, s, "bob")
			feed, _ := storetest.ReadFeed(t, s, nil, 10)
			return feed[slices.IndexFunc(feed, func(e checkin.Event) bool { return e.UserID == "bob" })].ID
		}
		first, second, third := open("first"), open("second"), open("third")
		storetest.CheckIn(t, first, "ann")
		copyOf(t, first, second, backup.Choices{Partitions: 5})
		copyOf(t, second, third, backup.Choices{})
		id := idOfCheckIn(first)
		assert.Equal(t, []string{id, id}, []string{idOfCheckIn(second), idOfCheckIn(third)})
		assert.NotEqual(t, id, idOfCheckIn(open("unrelated")))
	})
}

func TestNoTwoRowsShareANameAndSharedOnesCanBeMerged(t *testing.T) {
	names := map[string]bool{}
	for _, row := range layout.Table {
		assert.False(t, names[row.Name], row.Name)
		names[row.Name] = true
		if row.Life == layout.Kept && row.Scope.Shared() {
			assert.NotContains(t, []layout.Type{layout.List, layout.Stream}, row.Type, row.Name)
		}
	}
}

func TestAnIdempotencyKeyFollowsItsUserThroughARestore(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		from, to := engine.Open(t, store.Options{Prefix: "from"}), engine.Open(t, store.Options{Prefix: "to"})
		payEveryone := func(s *store.Store) {
			for user := range 20 {
				call := store.Call{Program: "default", UserID: fmt.Sprint(user), IdempotencyKey: new("order")}
				paid, err := s.Adjust(t.Context(), call, checkin.Adjustment{Points: 5})
				require.NoError(t, err)
				assert.Equal(t, 5, paid.User.Points)
			}
		}
		payEveryone(from)
		copyOf(t, from, to, backup.Choices{Partitions: 5})
		payEveryone(to)
	})
}
