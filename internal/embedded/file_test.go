package embedded_test

import (
	"bytes"
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/clock"
	"daymark/checkin/fault"
	"daymark/internal/backup"
	"daymark/internal/embedded"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/events"
	"daymark/store/transfer"
	"daymark/store/upkeep"
	"daymark/store/verify"
)

type dataFile struct {
	*testing.T
	path  string
	clock *clock.Clock
	log   bytes.Buffer
}

func newDataFile(t *testing.T) *dataFile {
	return &dataFile{T: t, path: filepath.Join(t.TempDir(), "daymark.data"), clock: clock.StoppedAt(storetest.Instant(t, storetest.SampleStart))}
}

func (f *dataFile) try(access embedded.Access, use func(context.Context, *store.Store)) error {
	options := store.Options{Clock: f.clock, Log: slog.New(slog.NewTextHandler(&f.log, nil))}
	return embedded.With(f.Context(), f.path, access, options, func(s *store.Store) error {
		use(f.Context(), s)
		return nil
	})
}

func (f *dataFile) write(use func(context.Context, *store.Store)) {
	require.NoError(f, f.try(embedded.Write, use))
}

func (f *dataFile) content() string {
	content, _ := os.ReadFile(f.path)
	return string(content)
}

func pay(ctx context.Context, s *store.Store, key string) (*store.Result, error) {
	return s.Adjust(ctx, store.Call{Program: "default", UserID: "payee", IdempotencyKey: &key}, checkin.Adjustment{Points: 100})
}

func backupOf(t *testing.T, s *store.Store) string {
	var text strings.Builder
	_, err := backup.Write(t.Context(), s, &text)
	require.NoError(t, err)
	return text.String()
}

func TestARestartKeepsUsersEventsCursorsAndReceipts(t *testing.T) {
	f := newDataFile(t)
	var users string
	var head, rest *events.Page
	f.write(func(ctx context.Context, s *store.Store) {
		storetest.PlaySample(t, s)
		_, err := pay(ctx, s, "order-1")
		require.NoError(t, err)
		users = backupOf(t, s)
		head, err = events.Read(ctx, s, "default", nil, 10)
		require.NoError(t, err)
		rest, err = events.Read(ctx, s, "default", &head.Cursor, 1000)
		require.NoError(t, err)
		require.Greater(t, len(rest.Events), 100)
	})
	f.write(func(ctx context.Context, s *store.Store) {
		again, err := pay(ctx, s, "order-1")
		require.NoError(t, err)
		assert.Equal(t, 100, again.User.Points)
		assert.Equal(t, users, backupOf(t, s))
		page, err := events.Read(ctx, s, "default", &head.Cursor, 1000)
		require.NoError(t, err)
		assert.Equal(t, rest, page)
		require.NoError(t, upkeep.Trimmer{Store: s, Retention: -time.Second}.Run(ctx))
	})
	f.write(func(ctx context.Context, s *store.Store) {
		_, err := events.Read(ctx, s, "default", &head.Cursor, 10)
		assert.Equal(t, fault.CursorExpired, fault.CodeOf(err))
		p, err := s.Program(ctx, "default")
		require.NoError(t, err)
		_, err = s.DeleteProgram(ctx, "default")
		require.NoError(t, err)
		require.NoError(t, s.Purge(ctx, p.Generation()))
	})
	assert.NotContains(t, f.content(), "payee")
	f.write(func(_ context.Context, s *store.Store) { assert.Contains(t, backupOf(t, s), `"users":0`) })
}

func TestARestartKeepsTheWebhooksPosition(t *testing.T) {
	f := newDataFile(t)
	// Each run pays once, and delivers only the oldest event that waits.
	for i, keys := range [][]string{{"a", "b"}, {"c"}} {
		f.write(func(ctx context.Context, s *store.Store) {
			for _, key := range keys {
				_, err := pay(ctx, s, key)
				require.NoError(t, err)
			}
			outboxes, _, err := events.TakeOutboxes(ctx, s)
			require.NoError(t, err)
			require.Len(t, outboxes, 1)
			waiting, err := outboxes[0].Waiting(ctx, 10)
			require.NoError(t, err)
			require.Len(t, waiting, 2, i)
			outboxes[0].Delivered(waiting[0])
			require.NoError(t, outboxes[0].Renew(ctx))
		})
	}
}

func TestWhatChangesNothingLeavesTheFileAlone(t *testing.T) {
	f := newDataFile(t)
	look := func(ctx context.Context, s *store.Store) {
		_, err := s.User(ctx, "default", "u1")
		require.NoError(t, err)
		require.NoError(t, storetest.Sweep(ctx, s))
		require.NoError(t, upkeep.Trimmer{Store: s, Retention: time.Hour}.Run(ctx))
		p, err := s.Program(ctx, "default")
		require.NoError(t, err)
		_, err = verify.Run(ctx, p, true, func(m verify.Mismatch) { t.Error(m) })
		require.NoError(t, err)
	}
	require.ErrorContains(t, f.try(embedded.Read, look), "there is no data file "+f.path)
	files, _ := os.ReadDir(filepath.Dir(f.path))
	assert.Empty(t, files)
	f.write(look)
	assert.NoFileExists(t, f.path)
	require.NoError(t, f.try(embedded.Create, func(context.Context, *store.Store) { assert.FileExists(t, f.path) }))

	f.write(func(ctx context.Context, s *store.Store) {
		storetest.PlaySample(t, s)
		require.NoError(t, storetest.Sweep(ctx, s))
	})
	// A link keeps the file's number from going to a new one.
	require.NoError(t, os.Link(f.path, f.path+".link"))
	before, _ := os.Stat(f.path)
	for _, access := range []embedded.Access{embedded.Read, embedded.Write, embedded.Create} {
		require.NoError(t, f.try(access, look))
		after, _ := os.Stat(f.path)
		assert.True(t, os.SameFile(before, after), access)
	}
}

func TestAFileHasOneWriterAndAnyNumberOfReaders(t *testing.T) {
	f := newDataFile(t)
	f.write(func(ctx context.Context, s *store.Store) {
		_, err := pay(ctx, s, "order-1")
		require.NoError(t, err)
		assert.ErrorContains(t, f.try(embedded.Write, nil), "is in use by another daymark, such as a running server: stop that one first")
		assert.NoError(t, f.try(embedded.Read, func(_ context.Context, reader *store.Store) {
			assert.Equal(t, backupOf(t, s), backupOf(t, reader))
		}))
	})
}

func TestADamagedFileIsRefusedAndKept(t *testing.T) {
	f := newDataFile(t)
	f.write(func(_ context.Context, s *store.Store) { storetest.PlaySample(t, s) })
	sound := f.content()
	for _, damaged := range []string{"", "notes\n", sound[:len(sound)-1], strings.Replace(sound, "u1", "v1", 1)} {
		require.NoError(t, os.WriteFile(f.path, []byte(damaged), 0o600))
		assert.ErrorContains(t, f.try(embedded.Create, nil), "is left as it is: "+f.path)
		assert.Equal(t, damaged, f.content())
	}
}

// Each copy is the file as a crash would leave it, while the second payment is saved.
func TestWhatIsAnsweredIsOnDiskAndATornSaveIsLeftOut(t *testing.T) {
	f, crashed := newDataFile(t), newDataFile(t)
	var saves []string
	f.write(func(ctx context.Context, s *store.Store) {
		storetest.SaveProgram(t, s, "default", func(p *checkin.Program) { p.Partitions = 1 })
		for _, key := range []string{"order-1", "order-2"} {
			_, err := pay(ctx, s, key)
			require.NoError(t, err)
			saves = append(saves, f.content())
		}
	})
	points := func(access embedded.Access, then func(context.Context, *store.Store)) (points int) {
		require.NoError(t, crashed.try(access, func(ctx context.Context, s *store.Store) {
			user, err := s.User(ctx, "default", "payee")
			require.NoError(t, err)
			points = user.Points
			storetest.RequireNoMismatch(t, s)
			then(ctx, s)
		}))
		return points
	}
	nothing := func(context.Context, *store.Store) {}
	whole := saves[1]
	torn := []string{whole[:len(whole)-1], saves[0] + strings.Repeat("\x00", 50) + whole[len(saves[0])+50:], saves[0] + strings.Repeat("junk\n", 900)}
	for cut := len(saves[0]); cut < len(whole); cut += 97 {
		torn = append(torn, whole[:cut])
	}
	for _, content := range torn {
		require.NoError(t, os.WriteFile(crashed.path, []byte(content), 0o600))
		assert.Equal(t, 100, points(embedded.Write, func(ctx context.Context, s *store.Store) {
			_, err := pay(ctx, s, "order-3")
			require.NoError(t, err)
			assert.Equal(t, 200, points(embedded.Read, nothing), "a save after a torn one is found")
		}))
	}
	require.NoError(t, os.WriteFile(crashed.path, []byte(whole), 0o600))
	assert.Equal(t, 200, points(embedded.Read, nothing))

	require.NoError(t, os.WriteFile(crashed.path, []byte(strings.Replace(whole, "payee", "other", 1)), 0o600))
	assert.ErrorContains(t, crashed.try(embedded.Read, nil), "a checksum does not match", "damage before the last save")
}

func TestWhileSavesFailNothingIsAnsweredAndNothingIsLost(t *testing.T) {
	f := newDataFile(t)
	f.write(func(ctx context.Context, s *store.Store) {
		_, err := pay(ctx, s, "order-1")
		require.NoError(t, err)
		// A missing file stops a save even for root.
		require.NoError(t, os.Rename(f.path, f.path+".away"))
		for _, key := range []string{"order-2", "order-2", "order-3"} {
			_, err = pay(ctx, s, key)
			assert.Equal(t, fault.Unavailable, fault.CodeOf(err))
		}
		assert.ErrorContains(t, s.Ready(ctx), f.path+" was not saved")

		require.NoError(t, os.Rename(f.path+".away", f.path))
		redistest.Await(t, "the recovery", func() bool { return s.Ready(ctx) == nil })
		again, err := pay(ctx, s, "order-2")
		require.NoError(t, err)
		assert.Equal(t, 200, again.User.Points)
	})
	assert.Equal(t, 1, strings.Count(f.log.String(), "level=ERROR"))

	unsaved := newDataFile(t)
	require.NoError(t, os.Mkdir(unsaved.path+".tmp", 0o700))
	assert.ErrorContains(t, unsaved.try(embedded.Create, nil), unsaved.path+" was not saved")
}

func TestAFileOfAnEarlierReleaseIsReplacedAtTheFirstChange(t *testing.T) {
	f := newDataFile(t)
	old, err := os.ReadFile("../backup/testdata/v1.data")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(f.path, old, 0o600))
	require.NoError(t, f.try(embedded.Create, func(context.Context, *store.Store) {}))
	assert.Equal(t, string(old), f.content())

	var users string
	f.write(func(ctx context.Context, s *store.Store) {
		_, err := pay(ctx, s, "order-1")
		require.NoError(t, err)
		users = backupOf(t, s)
	})
	f.write(func(_ context.Context, s *store.Store) { assert.Equal(t, users, backupOf(t, s)) })
	assert.Contains(t, users, `"users":4`)
}

func TestAFileFarPastTheEnginesSizeIsWarnedOfOnce(t *testing.T) {
	f := newDataFile(t)
	f.write(func(ctx context.Context, s *store.Store) {
		rules := checkin.NewProgram("default")
		rules.Leaderboards = nil
		user, err := checkin.NewUser("model", checkin.Record{}, &rules, s.Now(ctx))
		require.NoError(t, err)
		require.NoError(t, user.Update(checkin.Profile{Hidden: new(true)}))
		loader, err := transfer.Load(ctx, s, rules)
		require.NoError(t, err)
		for i := range 20_001 {
			require.NoError(t, loader.Add(ctx, strconv.Itoa(i), user.Record))
		}
		require.NoError(t, loader.Publish(ctx))
	})
	assert.Equal(t, 1, strings.Count(f.log.String(), "far past its size"), "as it grows")
	f.write(func(ctx context.Context, s *store.Store) {
		_, err := pay(ctx, s, "order-1")
		require.NoError(t, err)
	})
	assert.Equal(t, 2, strings.Count(f.log.String(), "far past its size"), "as it opens")
}
