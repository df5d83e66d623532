package main

import (
	"fmt"
	"math/rand/v2"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/redistest"
	"daymark/store"
	"daymark/store/analytics"
	"daymark/store/transfer"
)

// taggedYear is a Redis whose users joined evenly over a year. Two in five carry a tag.
type taggedYear struct {
	lab    *lab
	server *redistest.Server
	store  *store.Store
	shared []sharedHistory
}

// sharedHistory is the check-ins of some users, of whom some carry the tag.
type sharedHistory struct {
	days          days.Set
	users, tagged int
}

const benchTag = "ios"

func (l *lab) taggedYear(users int) taggedYear {
	const historiesADay = 10
	y := taggedYear{lab: l, server: l.redis(), shared: make([]sharedHistory, year.Days()*historiesADay)}
	y.store = l.store(y.server, noonOf(today))
	random := rand.New(rand.NewPCG(4, 4))
	for i := range y.shared {
		dates, keenness := []days.Day{year.From + days.Day(i/historiesADay)}, random.Float64()
		for day := dates[0] + 1; day < today; day++ {
			if random.Float64() < keenness {
				dates = append(dates, day)
			}
		}
		y.shared[i].days = days.Of(dates...)
	}

	rules := program()
	rules.Tags = []string{benchTag}
	rules.PrepareSave(nil, noonOf(today), "")
	tag, loader := got(rules.TagID("tag", benchTag)), got(transfer.Load(l.ctx, y.store, rules))
	for user := range users {
		history := &y.shared[int64(user)*int64(len(y.shared))/int64(users)]
		record := checkin.Record{WrittenAt: noonOf(today - 1)}
		record.CheckedIn = history.days
		history.users++
		if random.IntN(5) < 2 {
			record.TagIDs = []checkin.TagID{tag}
			history.tagged++
		}
		must(loader.Add(l.ctx, userID(user), record))
	}
	must(loader.Publish(l.ctx))
	return y
}

// asker returns a function that asks a reader which remembers nothing, and checks the answer.
func (y taggedYear) asker(f figureQuestion, tagged bool) func() {
	want := 0
	for _, history := range y.shared {
		users := history.users
		if tagged {
			users = history.tagged
		}
		want += users * f.share(history.days)
	}
	return func() {
		a := got(analytics.NewReader(y.store).Analytics(y.lab.ctx, checkin.DefaultProgram))
		if tagged {
			a = got(a.Where(analytics.SegmentInput{Tag: new(benchTag)}))
		}
		if answer := f.ask(y.lab, a); answer != want {
			must(fmt.Errorf("%s gave %d, not %d", f.name, answer, want))
		}
	}
}
