// Package boards reads leaderboards.
package boards

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/semaphore"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
	"daymark/store/internal/shared"
)

const (
	// turnsAtOnce is how many round trips a server's board reads have under way.
	// They never share one with a commit, so this is all that a check-in may wait for.
	turnsAtOnce    = 3
	recordsPerTurn = 512
)

// Reader reads the boards of a store.
type Reader struct {
	store *store.Store
	turns *semaphore.Weighted

	programs *shared.Calls[string, struct{}, *store.Program]
	records  *shared.Calls[*store.Program, string, string]
	counts   *shared.Calls[ranking, layout.Standing, int]
	pages    *shared.Calls[pageOf, struct{}, *EntryPage]
}

// NewReader returns a Reader, which all requests should share.
func NewReader(s *store.Store) *Reader {
	r := &Reader{store: s, turns: semaphore.NewWeighted(turnsAtOnce)}
	r.programs, r.records = shared.New(whole(s.Program)), shared.New(r.readRecords)
	r.counts, r.pages = shared.New(countBefore), shared.New(whole(readPage))
	return r
}

// whole adapts a read for a subject about which there is only one question.
func whole[Subject, Answer any](read func(context.Context, Subject) (Answer, error)) func(context.Context, Subject, []struct{}) ([]Answer, error) {
	return func(ctx context.Context, subject Subject, _ []struct{}) ([]Answer, error) {
		answer, err := read(ctx, subject)
		return []Answer{answer}, err
	}
}

// Choice names a board. Without a date it is the current one, and without a group the whole program's.
type Choice struct {
	Program string
	By      checkin.Ranking
	Date    *days.Day
	Group   *string
	Viewer  Viewer
}

// Leaderboard returns a board as it is now.
func (r *Reader) Leaderboard(ctx context.Context, choice Choice) (*Leaderboard, error) {
	programs, err := r.programs.Ask(ctx, choice.Program, struct{}{})
	if err != nil {
		return nil, err
	}
	p, now := programs[0], r.store.Now(ctx)
	if err := p.Admit(ctx, choice.Viewer.TokenOf); err != nil {
		return nil, err
	}
	chosen := ranking{reader: r, program: p}
	if choice.Group == nil {
		chosen.board, err = p.Board(choice.By, choice.Date, p.DayAt(now))
	} else {
		chosen.group = *choice.Group
		chosen.board, err = p.GroupBoard(choice.By, chosen.group, choice.Date, p.DayAt(now))
	}
	if err != nil {
		return nil, err
	}
	if choice.By.Lapses() {
		chosen.minute = now.Unix() / 60
	}
	board := &Leaderboard{chosen, choice.Viewer.Of(p)}
	return board, board.checkGroup(ctx)
}

// checkGroup keeps a token that may not see others to its own group's board, and to
// one that it is still on.
func (l *Leaderboard) checkGroup(ctx context.Context) error {
	r, own := l.ranking, false
	if r.group == "" || l.view.TokenOf == nil || l.view.SeesOthers() {
		return nil
	}
	err := r.eachRecord(ctx, []string{*l.view.TokenOf}, func(_ int, record *checkin.Record) {
		_, ranked := r.scoreOf(record)
		own = ranked || record.Group == r.group
	})
	if err == nil && !own {
		return r.program.Forbid(checkin.ActionSeeOthers)
	}
	return err
}

// inTurn makes one round trip to Redis.
func (r *Reader) inTurn(ctx context.Context, roundTrip func() error) error {
	if err := r.turns.Acquire(ctx, 1); err != nil {
		return conn.Failure(err)
	}
	defer r.turns.Release(1)
	return roundTrip()
}

func (r *Reader) pipeline(ctx context.Context, queue func(redis.Pipeliner)) error {
	return r.inTurn(ctx, func() error { return r.store.Redis.Pipeline(ctx, queue) })
}

// readRecords leaves the decoding to each reader, so that a damaged record fails only those who need it.
func (r *Reader) readRecords(ctx context.Context, p *store.Program, userIDs []string) ([]string, error) {
	texts := make([]string, 0, len(userIDs))
	for some := range slices.Chunk(userIDs, recordsPerTurn) {
		gets := make([]*redis.StringCmd, len(some))
		err := r.pipeline(ctx, func(pipe redis.Pipeliner) {
			for i, userID := range some {
				gets[i] = pipe.Get(ctx, p.PartitionOf(userID).RecordKey(userID))
			}
		})
		if err != nil {
			return nil, err
		}
		for _, get := range gets {
			texts = append(texts, get.Val())
		}
	}
	return texts, nil
}
