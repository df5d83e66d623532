package upkeep

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/internal/layout"
)

// CatchUp takes every user through the write path after a change of the rules that
// touches them all, so that boards, counts and events follow it.
type CatchUp struct{ Store *store.Store }

// Name implements Job.
func (CatchUp) Name() string { return "catching up" }

// Interval implements Job.
func (CatchUp) Interval() time.Duration { return time.Second }

// WokenBy implements Wakeable.
func (j CatchUp) WokenBy() *store.Signal { return &j.Store.RulesChanged }

// Run goes on until every program has caught up. It starts again every few
// seconds, where it was, so that programs which have changed meanwhile join in.
func (j CatchUp) Run(ctx context.Context) error {
	for {
		turn, cancel := context.WithTimeout(ctx, 10*time.Second)
		err := j.catchUpAll(turn)
		cutOff := turn.Err() != nil && ctx.Err() == nil
		cancel()
		if !cutOff {
			return err
		}
	}
}

// catchUpAll takes programs side by side, so that a large one keeps no small one waiting.
func (j CatchUp) catchUpAll(ctx context.Context) error {
	if err := j.Store.CheckClock(ctx); err != nil {
		return err
	}
	var programs errgroup.Group
	programs.SetLimit(4)
	err := j.Store.EachProgram(ctx, func(p *store.Program) error {
		programs.Go(func() error { return FinishCatchUp(ctx, p) })
		return nil
	})
	return errors.Join(err, programs.Wait())
}

// FinishCatchUp brings all users of one program up to its rules, following any newer change of its rules.
func FinishCatchUp(ctx context.Context, p *store.Program) error {
	for {
		err := catchUp(ctx, p)
		if !errors.Is(err, store.ErrConflict) && fault.CodeOf(err) != fault.NotFound {
			return err
		}
		if p, err = p.Store.Program(ctx, p.ID); err != nil {
			return unlessDeleted(err)
		}
	}
}

// catchUp returns store.ErrConflict if the rules change under it.
func catchUp(ctx context.Context, p *store.Program) error {
	if progress, err := p.CatchUp(ctx); progress == nil {
		return err
	}
	// Whoever saved the change may have died before the fences had it. Until they
	// do, new users can still be written under the old rules.
	if err := p.AlignFences(ctx); err != nil {
		return err
	}
	// In a random order, several servers mostly share the work instead of repeating it.
	for _, i := range rand.Perm(len(p.Parts)) {
		if err := catchUpPartition(ctx, p, p.Parts[i]); err != nil {
			return err
		}
	}
	return nil
}

func catchUpPartition(ctx context.Context, p *store.Program, part layout.Partition) error {
	for {
		state := redis.NewStringSliceCmd(ctx, "mget", part.CatchUpKey(), part.NextKey())
		if err := p.Store.Redis.Do(ctx, state); err != nil {
			return err
		}
		position := p.CatchingUp().Position(state.Val()[0])
		population, err := layout.ParseNext(state.Val()[1])
		if err != nil || position == layout.CaughtUp {
			return err
		}
		userIDs := redis.NewStringSliceCmd(ctx, "hvals", part.IDsKey(position/layout.IDsPerBlock))
		if err := p.Store.Redis.Do(ctx, userIDs); err != nil {
			return err
		}
		if err := catchUpUsers(ctx, p, userIDs.Val()); err != nil {
			return err
		}
		position += layout.IDsPerBlock
		if position >= population {
			return p.SaveProgress(ctx, part, layout.CaughtUp)
		}
		if err := p.SaveProgress(ctx, part, position); err != nil {
			return err
		}
	}
}

// catchUpUsers passes over a user whose record is damaged, whom verify reports.
func catchUpUsers(ctx context.Context, p *store.Program, userIDs []string) error {
	for _, err := range p.WriteAll(ctx, userIDs, p.CatchingUp().Reindex, func(_ int, u *checkin.User) { u.CatchUp() }) {
		if code := fault.CodeOf(err); ctx.Err() == nil && (code == fault.Internal || code == fault.BadUserInput) {
			p.Store.Log.ErrorContext(ctx, "catching up passes over a user; run daymark verify", "program", p.ID, "error", err)
		} else if err != nil {
			return err
		}
	}
	return ctx.Err()
}
