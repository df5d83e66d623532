package released

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"daymark/internal/testing/apitest"
)

// fixture is what one release left in Redis, or in a data file, and what it said of it.
type fixture struct {
	Keys     []dumpedKey
	DataFile []byte
	Backup   []byte

	Retries, Queries, NextDay []exchange
	// Events is the gym's feed. Cursor stands in the middle of it, before Later.
	Events, Later []string
	Cursor        *string
	// Undelivered holds the ids of the gym's events that the webhook had yet to deliver.
	Undelivered []string
}

// dumpedKey is a key in the form of Redis's DUMP.
type dumpedKey struct {
	Name, Value []byte
	TTL         time.Duration
}

type exchange struct {
	Operation string
	Answer    json.RawMessage
}

func readFixture(t *testing.T, name string) *fixture {
	file, err := os.Open(filepath.Join("testdata", name+".json.gz"))
	require.NoError(t, err)
	defer file.Close()
	text, err := gzip.NewReader(file)
	require.NoError(t, err)
	f := &fixture{}
	require.NoError(t, json.NewDecoder(text).Decode(f))
	return f
}

func (f *fixture) load(t *testing.T, client redis.UniversalClient) {
	_, err := client.Pipelined(t.Context(), func(pipe redis.Pipeliner) error {
		for _, key := range f.Keys {
			pipe.Restore(t.Context(), string(key.Name), key.TTL, string(key.Value))
		}
		return nil
	})
	require.NoError(t, err)
}

func asFile(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

// keepEvents is needed because the fixtures' events age by the real clock.
var keepEvents = []string{"--event-retention", "1000000h"}

func serve(t *testing.T, site apitest.Site, flags ...string) *apitest.Server {
	return site.ServeAt(t, storyEnd, slices.Concat(keepEvents, flags)...)
}

func checkAnswers(t *testing.T, server *apitest.Server, exchanges []exchange) {
	t.Helper()
	require.NotEmpty(t, exchanges)
	for _, e := range exchanges {
		assert.JSONEq(t, string(e.Answer), server.Do(t, e.Operation, nil), e.Operation)
	}
}

// check fails unless the server answers as the release did. It changes nothing.
func (f *fixture) check(t *testing.T, server *apitest.Server) {
	t.Helper()
	checkAnswers(t, server, f.Retries)
	code, _ := server.Refused(t, `mutation { adjustBalance(input: {program: "gym", userId: "late", points: 21, idempotencyKey: "k"}) { status } }`, nil)
	assert.Equal(t, "IDEMPOTENCY_CONFLICT", code)
	checkAnswers(t, server, f.Queries)

	events, _ := readFeed(t, server.Client, nil, 1000)
	assert.Equal(t, f.Events, events)
	events, _ = readFeed(t, server.Client, f.Cursor, 1000)
	assert.Equal(t, f.Later, events)
}

// readFeed returns the gym's events after a cursor, but for those of its erased user.
// They are sorted, because different users' events have no set order.
func readFeed(t *testing.T, server apitest.Client, after *string, first int) (events []string, cursor *string) {
	var data struct {
		Events struct {
			Events []json.RawMessage
			Cursor *string
		}
	}
	server.Into(t, &data, `query($after: String, $first: Int!) { events(program: "gym", after: $after, first: $first) {
		events { id program type at userId date streak gift `+rewardFields+` } cursor
	} }`, apitest.Vars{"after": after, "first": first})
	for _, event := range data.Events.Events {
		if gjson.GetBytes(event, "userId").String() != "gone" {
			events = append(events, string(event))
		}
	}
	slices.Sort(events)
	return events, data.Events.Cursor
}

// receiver takes webhooks until it is down.
type receiver struct {
	flags     []string
	down      atomic.Bool
	delivered sync.Map
}

func startReceiver(t *testing.T) *receiver {
	r := &receiver{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		_, _ = io.Copy(io.Discard, request.Body)
		if r.down.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		r.delivered.Store(request.Header.Get("webhook-id"), nil)
	}))
	t.Cleanup(server.Close)
	r.flags = []string{"--webhook-url", server.URL, "--webhook-secret", "whsec_YS1zZWNyZXQtb2YtbW9yZS10aGFuLTI0LWJ5dGVz"}
	return r
}

// missing returns those of the event ids that have not arrived.
func (r *receiver) missing(ids []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		_, delivered := r.delivered.Load(id)
		return delivered
	})
}

func idsOf(events []string) (ids []string) {
	for _, event := range events {
		ids = append(ids, gjson.Get(event, "id").String())
	}
	return ids
}
