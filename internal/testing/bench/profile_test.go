package main

import (
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/internal/testing/redistest"
)

// BenchmarkCheckIn is the check-in suite's load alone, for -cpuprofile. It also
// reports Redis's processor time, and how much of that goes to sorted sets.
func BenchmarkCheckIn(b *testing.B) {
	for name, boards := range map[string][]checkin.Ranking{"boards on": checkin.DefaultRankings, "boards off": nil} {
		b.Run(name, func(b *testing.B) {
			require.NoError(b, inLab(b.Context(), options{}, nil, func(l *lab) {
				p := realUsers(b.N, mixedID, program())
				server, s := l.filled(program(boards...), p)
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

func (l *lab) sortingTime(server *redistest.Server) (seconds float64) {
	stats := got(l.client(server).Info(l.ctx, "commandstats").Result())
	for _, found := range sortingLine.FindAllStringSubmatch(stats, -1) {
		seconds += got(strconv.ParseFloat(found[1], 64)) / 1e6
	}
	return seconds
}

var sortingLine = regexp.MustCompile(`cmdstat_z(?:add|rem):calls=\d+,usec=(\d+)`)
