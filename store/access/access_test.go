package access_test

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/access"
)

func TestServersThatStartTogetherMakeOneKey(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		keys := make([]string, 8)
		var starting sync.WaitGroup
		for i := range keys {
			directory := access.NewDirectory(engine.Open(t, store.Options{}))
			starting.Go(func() {
				var err error
				keys[i], err = directory.CreateFirstKey(t.Context())
				assert.NoError(t, err)
			})
		}
		starting.Wait()

		keys = slices.DeleteFunc(keys, func(key string) bool { return key == "" })
		require.Len(t, keys, 1)
		holder, err := access.NewDirectory(engine.Open(t, store.Options{})).Find(t.Context(), keys[0])
		require.NoError(t, err)
		assert.Equal(t, access.Input{Name: "admin", Role: access.Admin}, holder.Input)
	})
}

func TestAKnownKeyCostsRedisNothing(t *testing.T) {
	server := redistest.New(t)
	directory := access.NewDirectory(storetest.On(server).Open(t, store.Options{}))
	created, err := directory.CreateKey(t.Context(), access.Input{Name: "backend", Role: access.Server})
	require.NoError(t, err)
	before := server.Count(t, "total_commands_processed")

	for range 10_000 {
		holder, err := directory.Find(t.Context(), created.Key)
		require.NoError(t, err)
		require.NotNil(t, holder)
	}

	assert.Less(t, server.Count(t, "total_commands_processed")-before, 20)
}

func TestASignInLastsTwelveHours(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s := engine.Open(t, store.Options{})
		directory, client := access.NewDirectory(s), engine.Client(t)
		_, err := directory.SavePerson(t.Context(), access.Input{Name: "kim@example.com", Role: access.Admin})
		require.NoError(t, err)
		key, err := directory.SignIn(t.Context(), "kim@example.com")
		require.NoError(t, err)

		stored := client.HGet(t.Context(), s.Keys.AccessKey(), "kim@example.com").Val()
		_, rest, _ := strings.Cut(stored, `"expiresAt":"`)
		expiry, _, _ := strings.Cut(rest, `"`)
		assert.WithinDuration(t, time.Now().Add(12*time.Hour), storetest.Instant(t, expiry), time.Minute)

		lapsed := strings.Replace(stored, expiry, time.Now().Format(time.RFC3339), 1)
		require.NoError(t, client.HSet(t.Context(), s.Keys.AccessKey(), "kim@example.com", lapsed).Err())
		holder, err := access.NewDirectory(s).Find(t.Context(), key)
		require.NoError(t, err)
		assert.Nil(t, holder)
	})
}
