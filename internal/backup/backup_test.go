package backup_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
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
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/events"
	"daymark/store/verify"
)

// The golden files were written at this instant. Every later release must restore them.
const goldenInstant = "2026-03-04T08:00:00Z"

func golden(t testing.TB, name string) string {
	text, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return string(text)
}

func restore(ctx context.Context, s *store.Store, text string, partitions int) (backup.Restored, error) {
	b, err := backup.OpenStream(ctx, strings.NewReader(text))
	if err != nil {
		return backup.Restored{}, err
	}
	defer b.Close()
	return b.Restore(ctx, s, backup.Choices{Partitions: partitions})
}

func written(t testing.TB, s *store.Store) string {
	var text bytes.Buffer
	_, err := backup.Write(t.Context(), s, &text)
	require.NoError(t, err)
	return text.String()
}

// userLines returns a backup's users in an order that partitions do not change.
func userLines(text string) []string {
	return slices.DeleteFunc(slices.Sorted(strings.Lines(text)), func(line string) bool { return !strings.HasPrefix(line, `{"user"`) })
}

// usersOf returns what no migration may change of a backup's users.
func usersOf(t *testing.T, text string) (users []string) {
	for _, line := range userLines(text) {
		var user struct {
			User    string
			Record  []byte
			History json.RawMessage
		}
		require.NoError(t, json.Unmarshal([]byte(line), &user))
		r, _, err := checkin.DecodeRecord(user.Record)
		require.NoError(t, err)
		users = append(users, fmt.Sprint(user.User, r.WrittenAt, r.Points, r.Freezes, r.CheckedIn, r.DisplayName, r.OwnZone, r.Group, r.TagIDs, string(user.History)))
	}
	return slices.Sorted(slices.Values(users))
}

// requireSameRules lets a later backup add to each program's settings.
func requireSameRules(t *testing.T, earlier, later string) {
	rulesOf := func(text string) (programs []map[string]any) {
		for line := range strings.Lines(text) {
			var l struct{ Program map[string]any }
			if require.NoError(t, json.Unmarshal([]byte(line), &l)); l.Program != nil {
				programs = append(programs, l.Program)
			}
		}
		return programs
	}
	var covers func(was, is any) bool
	covers = func(was, is any) bool {
		switch was := was.(type) {
		case map[string]any:
			is, _ := is.(map[string]any)
			return !slices.ContainsFunc(slices.Collect(maps.Keys(was)), func(name string) bool { return !covers(was[name], is[name]) })
		case []any:
			is, _ := is.([]any)
			return slices.EqualFunc(was, is, covers)
		default:
			return was == is || is == nil && was == 0.0
		}
	}
	require.True(t, slices.EqualFunc(rulesOf(earlier), rulesOf(later), func(was, is map[string]any) bool { return covers(was, is) }), later)
}

// sealed adds the last line, as docs/backup.md describes it.
func sealed(body string) string {
	return fmt.Sprintf(`%s{"end":{"programs":%d,"users":%d,"sha256":"%x"}}`+"\n",
		body, strings.Count(body, `{"program"`), strings.Count(body, `{"user"`), sha256.Sum256([]byte(body)))
}

func unsealed(text string) string { return text[:strings.LastIndex(text, `{"end"`)] }

func requireSound(t testing.TB, s *store.Store) {
	programs, err := s.Programs(t.Context())
	require.NoError(t, err)
	for _, p := range programs {
		_, err := verify.Run(t.Context(), &p, false, func(m verify.Mismatch) { t.Error(m) })
		require.NoError(t, err)
	}
}

func TestTheGoldenFilesRestore(t *testing.T) {
	for _, name := range []string{"v1.backup", "v1.data"} {
		storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
			ctx, s := t.Context(), engine.OpenAt(t, goldenInstant)
			_, err := restore(ctx, s, golden(t, name), 0)
			require.NoError(t, err)
			requireSound(t, s)
			assert.Equal(t, usersOf(t, golden(t, "v1.backup")), usersOf(t, written(t, s)))
			requireSameRules(t, golden(t, "v1.backup"), written(t, s))

			ada, err := s.User(ctx, "default", "ada")
			require.NoError(t, err)
			assert.Equal(t, []any{"Ada", 3, 110}, []any{ada.DisplayName, ada.LastStreak(), ada.Points})
			count := storetest.DailyCount(t, s, nil)
			assert.Equal(t, 2, count)
			gym, err := s.Program(ctx, "gym")
			require.NoError(t, err)
			assert.Equal(t, "Asia/Shanghai", gym.TimeZone)
		})
	}
}

func TestADataFileBringsItsEventsAndReceiptsOnlyWhereTheyFit(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, s := t.Context(), engine.OpenAt(t, goldenInstant)
		for _, step := range []struct {
			why            string
			partitions     int
			leftBehind     []string
			events, points int
		}{
			{"a receipt cannot change partitions", 5, []string{"default", "gym"}, 0, 210},
			{"all is as it was", 0, nil, 7, 110},
			{"the generations are still in the trash", 0, []string{"default", "gym"}, 0, 210},
		} {
			restored, err := restore(ctx, s, golden(t, "v1.data"), step.partitions)
			require.NoError(t, err)
			assert.Equal(t, step.leftBehind, restored.NewFeeds, step.why)
			page, err := events.Read(ctx, s, "default", nil, 100)
			require.NoError(t, err)
			assert.Len(t, page.Events, step.events, step.why)
			again, err := s.Adjust(ctx, store.Call{Program: "default", UserID: "ada", IdempotencyKey: new("order-1")}, checkin.Adjustment{Points: 100})
			require.NoError(t, err)
			assert.Equal(t, step.points, again.User.Points, step.why)
			for _, id := range []string{"default", "gym"} {
				_, err = s.DeleteProgram(ctx, id)
				require.NoError(t, err)
			}
		}
	})
}

func TestARestoreKeepsEveryRecordUnderAnyPartitions(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, from := t.Context(), engine.OpenAt(t, storetest.SampleStart)
		storetest.PlaySample(t, from)
		text := written(t, from)
		require.Greater(t, len(userLines(text)), 30)
		for _, partitions := range []int{1, 7} {
			to := engine.Open(t, store.Options{Prefix: fmt.Sprint("to", partitions), ChunkBits: 8, Clock: clock.StoppedAt(from.Now(ctx))})
			_, err := restore(ctx, to, text, partitions)
			require.NoError(t, err)
			assert.Equal(t, userLines(text), userLines(written(t, to)))
			assert.Contains(t, written(t, to), fmt.Sprintf(`"partitions":%d,`, partitions))
			_, err = to.CheckIn(ctx, store.Call{Program: "default", UserID: "newcomer"}, checkin.Visit{})
			require.NoError(t, err)
			requireSound(t, to)
		}
	})
}

func TestARestoreUnderAnEarlierClockFillsTheBoardsAhead(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s := engine.OpenAt(t, "2025-06-01T00:00:00Z")
		_, err := restore(t.Context(), s, golden(t, "v1.backup"), 0)
		require.NoError(t, err)
		require.NoError(t, s.SetClock(storetest.Instant(t, goldenInstant)))
		requireSound(t, s)
	})
}

func TestABackupNeedsNoDerivedKey(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, s, raw := t.Context(), engine.OpenAt(t, storetest.SampleStart), engine.Client(t)
		storetest.PlaySample(t, s)
		want := userLines(written(t, s))
		for _, pattern := range []string{"*:next", "*:ids:*"} {
			require.NoError(t, raw.Del(ctx, raw.Keys(ctx, pattern).Val()[0]).Err())
			assert.Equal(t, want, userLines(written(t, s)), pattern)
		}
	})
}

func TestARepairDuringABackupHidesNoUser(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, s, raw := t.Context(), engine.OpenAt(t, storetest.SampleStart), engine.Client(t)
		storetest.PlaySample(t, s)
		want := userLines(written(t, s))
		p, err := s.Program(ctx, "default")
		require.NoError(t, err)
		// Each run repairs at a later round trip, until there is none left.
		for at, trips := 0, 1; at < trips; at++ {
			require.NoError(t, raw.Del(ctx, p.Parts[0].IDsKey(0)).Err())
			trips = 0
			assert.Equal(t, want, userLines(written(t, engine.OpenHooked(t, func(_ []redis.Cmder, send func()) {
				if trips++; trips == at+1 {
					_, err := verify.Run(ctx, p, true, func(verify.Mismatch) {})
					assert.NoError(t, err)
				}
				send()
			}))), at)
		}
	})
}

// intruder runs once, before the first pipeline whose commands hold its text.
type intruder struct {
	text string
	run  func()
}

func (*intruder) DialHook(next redis.DialHook) redis.DialHook          { return next }
func (*intruder) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return next }
func (i *intruder) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		if run := i.run; run != nil && strings.Contains(fmt.Sprint(cmds), i.text) {
			i.run = nil
			run()
		}
		return next(ctx, cmds)
	}
}

func TestARestoreThatFailsLeavesNothingBehind(t *testing.T) {
	for name, when := range map[string]string{
		"the last program has a user from the start": "gym",
		"it gains one during the load":               ":u:ada",
	} {
		t.Run(name, func(t *testing.T) {
			storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
				ctx, other, raw := t.Context(), engine.OpenAt(t, goldenInstant), engine.Client(t)
				_, err := other.SaveProgram(ctx, "gym", func(*checkin.Program) {})
				require.NoError(t, err)
				_, err = other.SaveProgram(ctx, "default", func(p *checkin.Program) { p.Name = "As it was" })
				require.NoError(t, err)

				client := engine.Client(t)
				client.AddHook(&intruder{when, func() {
					_, err := other.CheckIn(ctx, store.Call{Program: "gym", UserID: "early"}, checkin.Visit{})
					assert.NoError(t, err)
				}})
				s, err := store.New(client, store.Options{Clock: clock.StoppedAt(other.Now(ctx))})
				require.NoError(t, err)
				defer s.Close()
				_, err = restore(ctx, s, golden(t, "v1.data"), 0)
				require.EqualError(t, err, `program "gym" already has users`)

				assert.Contains(t, written(t, other), `"name":"As it was"`)
				assert.Len(t, raw.Keys(ctx, "*:u:*").Val(), 1)
				assert.Len(t, raw.Keys(ctx, "*:events").Val(), 1)
				leased := raw.ZCount(ctx, "daymark:{programs}:trash", fmt.Sprint(time.Now().Add(time.Minute).UnixMilli()), "+inf")
				assert.Zero(t, leased.Val())
			})
		})
	}
}

func TestARestoreThatFailsNeverTakesBackAProgram(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, other, client := t.Context(), engine.OpenAt(t, goldenInstant), engine.Client(t)
		_, err := other.SaveProgram(ctx, "gym", func(*checkin.Program) {})
		require.NoError(t, err)
		// The default program has appeared by the time that gym is about to.
		client.AddHook(&intruder{`"timeZone":"Asia/Shanghai"`, func() {
			for _, id := range []string{"default", "gym"} {
				_, err := other.CheckIn(ctx, store.Call{Program: id, UserID: "early"}, checkin.Visit{})
				assert.NoError(t, err)
			}
		}})
		s, err := store.New(client, store.Options{Clock: clock.StoppedAt(other.Now(ctx))})
		require.NoError(t, err)
		defer s.Close()
		_, err = restore(ctx, s, golden(t, "v1.data"), 0)
		require.ErrorIs(t, err, backup.ErrPartlyRestored)
		require.EqualError(t, err, `only some programs were restored (default): program "gym" already has users`)

		for _, userID := range []string{"ada", "early"} {
			user, err := other.User(ctx, "default", userID)
			require.NoError(t, err)
			assert.Positive(t, user.TotalDays(), userID)
		}
		requireSound(t, other)
	})
}
