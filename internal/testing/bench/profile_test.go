package main

import (
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/clock"
	"daymark/internal/testing/redistest"
	"daymark/store"
)

// BenchmarkCheckIn is the check-in suite's load alone, for -cpuprofile. It also
// reports Redis's processor time, and how much of that goes to sorted sets.
func BenchmarkCheckIn(b *testing.B) {
	withBoards := program(checkin.DefaultRankings...)
	for name, rules := range map[string]checkin.Program{"boards on": withBoards, "boards off": program(), "league": withLeague(withBoards)} {
		b.Run(name, func(b *testing.B) {
			require.NoError(b, inLab(b.Context(), options{}, nil, func(l *lab) {
				p := realUsers(b.N, mixedID, program())
				server, s := l.filled(rules, p)
				users, sorting := scattered(b.N), l.sortingTime(server)
				b.ReportAllocs()
				b.ResetTimer()
				took := l.metered(server, func() sample { return l.checkInEach(p, users, noonOf(today), time.Hour, atStore(s)) })
				b.StopTimer()
				b.ReportMetric(float64(took.redisTime), "redis-ns/op")
				b.ReportMetric((l.sortingTime(server)-sorting)*1e9/float64(b.N), "sorted-set-ns/op")
			}))
		})
	}
}

// BenchmarkCheckInOnACluster is the same load on three masters with a replica each.
func BenchmarkCheckInOnACluster(b *testing.B) {
	cluster := redistest.NewCluster(b)
	connection := store.Connection{URLs: []string{cluster.Masters[0].URL()}, Mode: store.Cluster}
	require.NoError(b, inLab(b.Context(), options{}, nil, func(l *lab) {
		s := got(store.Open(l.ctx, connection, store.Options{Clock: clock.StoppedAt(noonOf(today))}))
		defer s.Close()
		p := realUsers(b.N, mixedID, program())
		l.fill(s, program(checkin.DefaultRankings...), p)
		busy := func() (total time.Duration) {
			for _, master := range cluster.Masters {
				l.observers[master] = l.client(master)
				total += l.processorTime(master)
			}
			return total
		}
		before := busy()
		b.ResetTimer()
		l.checkInEach(p, scattered(b.N), noonOf(today), time.Hour, atStore(s))
		b.StopTimer()
		b.ReportMetric(float64(busy()-before)/float64(b.N), "redis-ns/op")
	}))
}

func (l *lab) sortingTime(server *redistest.Server) (seconds float64) {
	stats := got(l.client(server).Info(l.ctx, "commandstats").Result())
	for _, found := range sortingLine.FindAllStringSubmatch(stats, -1) {
		seconds += got(strconv.ParseFloat(found[1], 64)) / 1e6
	}
	return seconds
}

var sortingLine = regexp.MustCompile(`cmdstat_z(?:add|rem):calls=\d+,usec=(\d+)`)
