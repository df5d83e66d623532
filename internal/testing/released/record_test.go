//go:build record

package released

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/livetest"
	"daymark/internal/testing/redistest"
)

// After a release, add its settings to the story, and run this with Redis 7.0:
//
//	go test -tags record ./internal/testing/released -run Record -layout 3 -binary /path/to/daymark
var (
	layoutFlag  = flag.Int("layout", 0, "the release's layout")
	binaryFlag  = flag.String("binary", "", "the release's binary")
	upgradeFlag = flag.String("upgrade-with", "", "the binary of layout 2, to record layout 1 half upgraded as well")
)

func TestRecord(t *testing.T) {
	s, name := story{*layoutFlag}, fmt.Sprint("layout", *layoutFlag)
	recordOnRedis(t, s, name+"-redis", func(livetest.Site, *redistest.Server) livetest.Site { return livetest.Site{} })

	path := filepath.Join(t.TempDir(), "daymark.data")
	site := livetest.Site{Binary: *binaryFlag, Env: []string{"DAYMARK_DATA=" + path}}
	f := s.record(t, site)
	f.recordAnswers(t, s, site)
	f.DataFile = withoutExpiry(read(t, path))
	f.finish(t, s, site, name+"-file")

	if *upgradeFlag != "" {
		recordOnRedis(t, s, name+"-half-upgraded", func(site livetest.Site, server *redistest.Server) livetest.Site {
			// Without this command the upgrade marks the programs, and cannot go through the users.
			server.Do(t, "acl", "setuser", "default", "-hvals")
			site.Binary = *upgradeFlag
			require.NotZero(t, site.With("DAYMARK_TEST_CLOCK="+storyEnd).Run(t, "upgrade").Code)
			newer := site.Serve(t, "--test-clock", storyEnd)
			s.settle(t, newer.Client, storyUsers/2)
			newer.Stop(t)
			return site
		})
	}
}

func recordOnRedis(t *testing.T, s story, name string, then func(livetest.Site, *redistest.Server) livetest.Site) {
	server := redistest.New(t)
	site := livetest.Site{Binary: *binaryFlag, Env: []string{"DAYMARK_REDIS=" + server.URL()}}
	f := s.record(t, site)
	if other := then(site, server); other.Binary != "" {
		site = other
	}
	f.recordAnswers(t, s, site)
	path := filepath.Join(t.TempDir(), "backup")
	site.With("DAYMARK_TEST_CLOCK="+storyEnd).Must(t, "backup", path)
	f.Backup = read(t, path)

	client := redis.NewClient(&redis.Options{Addr: server.Addr()})
	defer client.Close()
	for _, key := range server.Keys(t, "*") {
		value, err := client.Dump(t.Context(), key).Bytes()
		if err == nil && !strings.HasSuffix(key, ":lease") {
			f.Keys = append(f.Keys, dumpedKey{[]byte(key), value, max(0, client.PTTL(t.Context(), key).Val())})
		}
	}
	f.finish(t, s, site, name)
}

// record plays the story, while the webhook's receiver goes down halfway.
func (s story) record(t *testing.T, site livetest.Site) *fixture {
	f, hook := &fixture{}, startReceiver(t)
	server := site.Serve(t, slices.Concat([]string{"--test-clock", storyStart}, hook.flags)...)
	s.play(t, server.Client, func() {
		events, _ := readFeed(t, server.Client, nil, 1000)
		redistest.Await(t, "the first half is delivered", func() bool { return len(hook.missing(idsOf(events))) == 0 })
		time.Sleep(2 * time.Second) // The server stores how far it has come.
		hook.down.Store(true)
	})
	f.Retries = ask(t, server, s.keyedCalls())
	time.Sleep(3 * time.Second) // The programs catch up.
	events, _ := readFeed(t, server.Client, nil, 1000)
	f.Undelivered = hook.missing(idsOf(events))
	server.Stop(t)
	return f
}

func (f *fixture) recordAnswers(t *testing.T, s story, site livetest.Site) {
	server := site.Serve(t, "--test-clock", storyEnd)
	f.Queries = ask(t, server, s.queries())
	f.Events, _ = readFeed(t, server.Client, nil, 1000)
	_, f.Cursor = readFeed(t, server.Client, nil, 50)
	f.Later, _ = readFeed(t, server.Client, f.Cursor, 1000)
	server.Stop(t)
}

func (f *fixture) finish(t *testing.T, s story, site livetest.Site, name string) {
	f.NextDay = ask(t, site.Serve(t, "--test-clock", nextDay), s.nextDaysCalls())
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	require.NoError(t, json.NewEncoder(packer).Encode(f))
	require.NoError(t, packer.Close())
	require.NoError(t, os.WriteFile(filepath.Join("testdata", name+".json.gz"), packed.Bytes(), 0o644))
}

func ask(t *testing.T, server *livetest.Server, operations []string) (exchanges []exchange) {
	for _, operation := range operations {
		exchanges = append(exchanges, exchange{operation, json.RawMessage(server.Do(t, operation, nil))})
	}
	return exchanges
}

func read(t *testing.T, path string) []byte {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return content
}

// withoutExpiry moves a data file's expiries, which go by the real clock, on by a
// century, and mends the checksum.
func withoutExpiry(file []byte) []byte {
	file = bytes.ReplaceAll(file, []byte(`"expiresAt":"20`), []byte(`"expiresAt":"21`))
	sum := sha256.Sum256(file[:bytes.LastIndex(file, []byte(`{"end":`))])
	return regexp.MustCompile(`"sha256":"\w+"`).ReplaceAll(file, fmt.Appendf(nil, `"sha256":"%x"`, sum))
}
