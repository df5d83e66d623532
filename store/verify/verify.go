// Package verify compares the derived keys with the records, and repairs them.
package verify

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"daymark/store"
	"daymark/store/upkeep"
)

// Mismatch is one thing that Run found wrong.
type Mismatch struct {
	Subject Subject
	Key     string
	// UserID is empty if it concerns no user.
	UserID   string
	Problem  string
	Repaired bool
}

// Subject is the kind of key that a Mismatch is in.
type Subject string

// The subjects.
const (
	InRecords Subject = "user records"
	InKeys    Subject = "whole keys"
	InNumbers Subject = "user numbers"
	InBitmaps Subject = "bitmaps"
	InCounts  Subject = "day counts"
	InLedger  Subject = "the ledger"
	InBoards  Subject = "leaderboards"
)

// repairPasses is the most passes that a repair makes. It ends with a pass that finds
// nothing, because damage can spread while one runs: a partition that has lost its
// next number gives new users the numbers of old ones.
const repairPasses = 6

// Run checks every derived key against the records while writes go on, and
// returns how many users the id map led to. A difference in what it reads in bulk
// may come from a write in between, so a script checks each again before it is reported.
func Run(ctx context.Context, p *store.Program, repair bool, report func(Mismatch)) (users int, err error) {
	if !p.Stored() {
		return 0, nil
	}
	damaged := map[string]bool{}
	for range repairPasses {
		v := &verifier{store: p.Store, repair: repair, report: report, damaged: damaged, unsound: map[string]bool{}}
		v.program.Store(p)
		err := v.pass(ctx)
		if err == nil && v.repaired {
			continue
		}
		if err == nil && repair {
			// What catching up has yet to add is no mismatch, but a repair leaves the index whole.
			err = upkeep.FinishCatchUp(ctx, v.program.Load())
		}
		return v.users, err
	}
	return 0, fmt.Errorf("mismatches still appear after %d repairs: something else writes to its keys", repairPasses)
}

// verifier is one pass over a program.
type verifier struct {
	store *store.Store
	// program follows changes of the rules.
	program atomic.Pointer[store.Program]
	repair  bool
	users   int
	// points is the sum of those users' points.
	points int64

	mu       sync.Mutex
	report   func(Mismatch)
	repaired bool
	// damaged holds the keys of the records that cannot be read. What the index
	// says of those users is left alone.
	damaged map[string]bool
	// unsound holds the keys that are known to be wrong and were not repaired. No other
	// key is judged by them. The value is true if the key has the wrong type.
	unsound map[string]bool
}

// pass checks each kind of key before those that are judged by it.
func (v *verifier) pass(ctx context.Context) error {
	p := v.program.Load()
	turnover, err := v.turnover(ctx)
	if err != nil {
		return err
	}
	inventories, err := v.checkKeys(ctx)
	if err != nil {
		return err
	}
	for _, part := range p.Parts {
		if !v.sound(part.FenceKey()) {
			return nil // Every other check starts by reading the fence.
		}
	}
	if err := v.checkRecords(ctx, inventories); err != nil {
		return err
	}
	for _, part := range p.Parts {
		for _, check := range []func(context.Context, *inventory) error{v.checkTails, v.checkSpans, v.checkCounts, v.checkMembers} {
			if err := check(ctx, inventories[part]); err != nil {
				return err
			}
		}
	}
	if _, err := p.Current(ctx); err != nil {
		return err
	}
	return v.checkLedger(ctx, turnover)
}

func (v *verifier) found(m Mismatch, wrongType bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	m.Repaired = v.repair
	if m.Repaired {
		v.repaired = true
	} else {
		v.unsound[m.Key] = v.unsound[m.Key] || wrongType
	}
	v.report(m)
}

func (v *verifier) foundDamaged(key, userID, problem string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !v.damaged[key] {
		v.damaged[key] = true
		v.report(Mismatch{Subject: InRecords, Key: key, UserID: userID, Problem: problem})
	}
}

func (v *verifier) isDamaged(key string) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.damaged[key]
}

func (v *verifier) sound(key string) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	_, unsound := v.unsound[key]
	return !unsound
}

// readable is false for a key of the wrong type, which is reported once and whole.
func (v *verifier) readable(key string) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return !v.unsound[key]
}
