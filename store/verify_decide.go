package store

import (
	"context"
	_ "embed"
	"fmt"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"
)

//go:embed verify.lua
var verifySource string

var verifyScript = newScript(verifySource)

const (
	// Together these bound what another client may have to wait for.
	assertionsPerScript = 64
	scriptsAtOnce       = 16
)

// assertion is something that must be true of a key. verify.lua lists the kinds.
type assertion struct {
	kind, key     string
	first, second any
	// subject and problem describe the mismatch if it is false.
	subject Subject
	problem string
}

// trial is assertions about one partition, and the readings that they rest on.
type trial struct {
	userID string
	// record is the user's, and empty if they have none.
	record string
	// holder, if set, is a place in the id map.
	holder     *holder
	assertions []assertion
	// chunks follow an assertion of the kind count.
	chunks []string
}

// holder is who the id map has at a number, or "" for nobody.
type holder struct {
	number int
	userID string
}

// suspicion reads afresh what its assertions rest on, under the rules given. It runs
// again after each conflict, and returns no assertions if none are left.
type suspicion struct {
	part    partition
	prepare func(context.Context, *Program) (trial, error)
}

// suspect returns a suspicion that rests on no reading.
func suspect(part partition, a assertion) suspicion {
	return suspicion{part, func(context.Context, *Program) (trial, error) { return trial{assertions: []assertion{a}}, nil }}
}

func (v *verifier) decideAll(ctx context.Context, suspicions []suspicion) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(scriptsAtOnce)
	for _, s := range suspicions {
		group.Go(func() error { return v.decide(ctx, s) })
	}
	return group.Wait()
}

func (v *verifier) decide(ctx context.Context, s suspicion) error {
	for started := time.Now(); ; {
		p := v.program.Load()
		t, err := s.prepare(ctx, p)
		if err != nil || len(t.assertions) == 0 {
			return err
		}
		verdict, err := v.try(ctx, p, s.part, t)
		if err != nil || verdict == decided {
			return err
		}
		if verdict == fenced {
			if err := v.followRules(ctx, p); err != nil {
				return err
			}
		}
		if time.Since(started) > contentionTimeout {
			return fmt.Errorf("user %q is written to so often that %s could not be checked", t.userID, t.assertions[0].key)
		}
	}
}

type verdict int

const (
	decided verdict = iota
	conflicted
	fenced
)

func (v *verifier) try(ctx context.Context, p *Program, part partition, t trial) (verdict, error) {
	revision, place, token, at := p.definition.Revision, "", "", holder{}
	if t.assertions[0].kind == "type" {
		revision = "" // The fence itself may be the key.
	}
	if t.holder != nil {
		at, place = *t.holder, strconv.Itoa(t.holder.number%idsPerBlock)
	}
	if v.repair {
		token = newToken()
	}
	keys := []string{part.fenceKey(), part.recordKey(t.userID), part.idsKey(at.number / idsPerBlock), part.nextKey(), part.memoKey()}
	args := []any{revision, t.record, place, at.userID, v.store.chunkBits, token}
	for _, a := range t.assertions {
		keys, args = append(keys, a.key), append(args, a.kind, a.first, a.second)
	}
	call := verifyScript.call(ctx, append(keys, t.chunks...), args...)
	if err := v.store.eval(ctx, verifyScript, call); err != nil {
		return decided, err
	}
	if conflict, ok := call.Val().(int64); ok {
		return verdict(conflict), nil
	}
	failed, err := call.Int64Slice()
	for _, i := range failed {
		a := t.assertions[i-1]
		v.found(Mismatch{Subject: a.subject, Key: a.key, UserID: t.userID, Problem: a.problem}, a.kind == "type")
	}
	return decided, err
}

func (v *verifier) followRules(ctx context.Context, old *Program) error {
	p, err := old.current(ctx)
	if err != nil {
		return err
	}
	v.program.Store(p)
	return p.alignFences(ctx)
}
