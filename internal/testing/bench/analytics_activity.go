package main

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/redistest"
	"daymark/store"
)

// activity is a Redis with who came on each of the last days, both as Daymark
// keeps it and as one plain bitmap a day.
type activity struct {
	server *redistest.Server
	// answers has, for OR and AND, the users of the last 1, 2, 3… days.
	answers map[string][]int
}

func plainKey(day days.Day) string { return "active:" + day.String() }

// activity has half the users come on 15 days in 16, and the others on 1 in 16.
// With an even chance for all, a union would be everyone even if it lost a day.
func (l *lab) activity(users, dayCount int) activity {
	a := activity{l.redis(), map[string][]int{"OR": make([]int, dayCount), "AND": make([]int, dayCount)}}
	client := l.client(a.server)
	p := got(l.store(a.server, noonOf(today)).SaveProgram(l.ctx, checkin.DefaultProgram, func(rules *checkin.Program) { *rules = program() }))
	words, random := (users+63)/64, rand.NewPCG(3, 3)
	keen, some, all := make([]uint64, words), make([]uint64, words), make([]uint64, words)
	for i := range keen {
		keen[i], all[i] = random.Uint64(), ^uint64(0)
	}
	bitmap := make([]byte, words*8)
	for n := range dayCount {
		var union, intersection int
		for i := range keen {
			came := keen[i] ^ random.Uint64()&random.Uint64()&random.Uint64()&random.Uint64() //nolint:staticcheck // Each call gives other bits.
			some[i], all[i] = some[i]|came, all[i]&came
			union, intersection = union+bits.OnesCount64(some[i]), intersection+bits.OnesCount64(all[i])
			binary.BigEndian.PutUint64(bitmap[i*8:], came)
		}
		a.answers["OR"][n], a.answers["AND"][n] = union, intersection
		day := today - days.Day(1+n)
		must(client.Set(l.ctx, plainKey(day), bitmap, 0).Err())
		l.addBitmap(client, p, day, bitmap)
	}
	return a
}

// addBitmap writes who checked in on a day straight into a program's keys, for
// users who have no record, which gives millions of them in seconds. Only counts
// over days make sense of such a program.
func (l *lab) addBitmap(client *redis.Client, p *store.Program, day days.Day, users []byte) {
	pipe := client.Pipeline()
	for i, part := range p.Parts {
		share, count := users[len(users)*i/len(p.Parts):len(users)*(i+1)/len(p.Parts)], 0
		for chunk, bits := range slices.Collect(slices.Chunk(share, p.Store.ChunkBits/8)) {
			pipe.Set(l.ctx, fmt.Sprintf("%sday:%d:%d", part, day, chunk), bits, 0)
		}
		for _, eight := range share {
			count += bits.OnesCount8(eight)
		}
		pipe.HSet(l.ctx, part.CountsKey(), int(day), count)
		pipe.Set(l.ctx, part.NextKey(), len(share)*8, 0)
	}
	got(pipe.Exec(l.ctx))
}

// question asks how many users came on any (OR) or all (AND) of some days.
type question struct {
	server *redistest.Server
	op     string
	days   days.Range
	answer int
}

func (a activity) over(op string, dayCount int) question {
	return question{a.server, op, days.Range{From: today - days.Day(dayCount), To: today - 1}, a.answers[op][dayCount-1]}
}
