package storetest

import (
	"context"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/store"
)

// checkKeysAtEnd fails a test that leaves a key which has no row in the table of keys.
func (e Engine) checkKeysAtEnd(t *testing.T) {
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		client := e.connect()
		defer client.Close()
		for _, key := range unlisted(ctx, client) {
			t.Errorf("the key %q has no row in layout.Table", key)
		}
	})
}

// unlisted finds nothing in a Redis that the test has stopped.
func unlisted(ctx context.Context, client *redis.Client) (keys []string) {
	defaults := (&store.Store{Keys: store.DefaultPrefix}).Keys
	for _, key := range client.Keys(ctx, store.DefaultPrefix+":*").Val() {
		if _, listed := defaults.RowOf(key); !listed {
			keys = append(keys, key)
		}
	}
	return keys
}
