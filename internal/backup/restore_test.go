package backup_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/transfer"
)

func TestADefaultProgramWithoutUsersGivesWayToOneInUse(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx := t.Context()
		// withDefault returns a store under a prefix of its own.
		stores := 0
		withDefault := func(name string) *store.Store {
			stores++
			s := engine.Open(t, store.Options{Prefix: fmt.Sprint("site", stores)})
			_, err := s.SaveProgram(ctx, "default", func(p *checkin.Program) { p.Name = name })
			require.NoError(t, err)
			return s
		}
		for _, c := range []struct {
			inFile, inTarget string
			targetHasUser    bool
			want             string
			told             bool
		}{
			{inFile: "default", inTarget: "default", targetHasUser: true, want: "default"},
			{inFile: "default", inTarget: "Ours", want: "Ours"},
			{inFile: "Theirs", inTarget: "Ours", want: "Ours", told: true},
			{inFile: "Theirs", inTarget: "default", targetHasUser: true, want: "default", told: true},
			{inFile: "Theirs", inTarget: "default", want: "Theirs"},
		} {
			from, to := withDefault(c.inFile), withDefault(c.inTarget)
			_, err := from.SaveProgram(ctx, "gym", func(*checkin.Program) {})
			require.NoError(t, err)
			_, err = from.CheckIn(ctx, store.Call{Program: "gym", UserID: "member"}, checkin.Visit{})
			require.NoError(t, err)
			if c.targetHasUser {
				storetest.CheckIn(t, to, "ann")
			}

			restored, err := restore(ctx, to, written(t, from), 0)
			require.NoError(t, err, c)
			assert.Equal(t, c.told, restored.KeptDefault, c)
			p, err := to.Program(ctx, "default")
			require.NoError(t, err)
			assert.Equal(t, c.want, p.Name, c)
			assert.Contains(t, written(t, to), `"user":"member"`, c)
		}
	})
}

func TestNoCommandHasMoreArgumentsThanHostedServicesTake(t *testing.T) {
	var mutex sync.Mutex
	most := map[string]int{}
	s := storetest.On(redistest.New(t)).OpenHooked(t, func(cmds []redis.Cmder, send func()) {
		mutex.Lock()
		for _, cmd := range cmds {
			most[cmd.Name()] = max(most[cmd.Name()], len(cmd.Args()))
		}
		mutex.Unlock()
		send()
	})
	ctx, rules := t.Context(), checkin.NewProgram("default")
	rules.Partitions = 1
	loader, err := transfer.Load(ctx, s, rules)
	require.NoError(t, err)
	for i := range 3100 {
		user, err := checkin.NewUser(fmt.Sprint(i), checkin.Record{}, &rules, s.Now(ctx))
		require.NoError(t, err)
		// Together, the users have ten years of days.
		entry := checkin.EntryOn(user.Today - days.Day(i))
		entry.DaysBefore = 1
		_, _, err = user.Import(checkin.Past{Entries: []checkin.Entry{entry, checkin.EntryOn(user.Today - days.Day(i*2))}})
		require.NoError(t, err)
		require.NoError(t, loader.Add(ctx, user.UserID, user.Record))
	}
	require.NoError(t, loader.Publish(ctx))
	assert.Len(t, userLines(written(t, s)), 3100)
	requireSound(t, s)

	assert.Greater(t, most["hset"], 2000, "the days' counts fill a command")
	for name, arguments := range most {
		assert.LessOrEqual(t, arguments, 3000, name)
	}
}
