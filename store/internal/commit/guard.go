package commit

import (
	"sync"
	"time"

	"daymark/store/internal/layout"
)

// guardLife is how long a guard is used, and how long its keys are kept after that.
// It is far longer than any commit is resent for.
const guardLife = 30 * time.Minute

// guard makes a script safe to send again. The script stores its number under the guard's name,
// and does nothing if that number or a later one is there. Scripts take guards over
// from each other, so there are only as many keys as there were scripts at once.
type guard struct {
	name      string
	number    int
	retiresAt time.Time
	// listed has the partitions in which the guard's key has its deadline.
	listed map[layout.Partition]bool
}

// guards holds those that are not in use.
type guards struct {
	mu    sync.Mutex
	spare []*guard
}

func (g *guards) take() *guard {
	g.mu.Lock()
	defer g.mu.Unlock()
	// The deadline goes by the wall clock, which also runs while a machine sleeps.
	now := time.Now().Round(0)
	var taken *guard
	for len(g.spare) > 0 && (taken == nil || now.After(taken.retiresAt)) {
		taken, g.spare = g.spare[len(g.spare)-1], g.spare[:len(g.spare)-1]
	}
	if taken == nil || now.After(taken.retiresAt) {
		taken = &guard{name: layout.NewToken(), retiresAt: now.Add(guardLife), listed: map[layout.Partition]bool{}}
	}
	taken.number++
	return taken
}

func (g *guards) release(used *guard) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.spare = append(g.spare, used)
}
