package store

import (
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/internal/checkin"
)

// clockMargin is how far another server's clock may be from this one's. Around
// midnight such a server already frees a board, or does not keep one yet.
const clockMargin = time.Minute

// checkedBoards returns the boards that every server keeps.
func (p *Program) checkedBoards(ctx context.Context) []checkin.Board {
	now := p.store.Now(ctx)
	later := p.keptBoards(p.timeline.DayAt(now.Add(clockMargin)))
	return slices.DeleteFunc(p.keptBoards(p.timeline.DayAt(now.Add(-clockMargin))), func(board checkin.Board) bool {
		return !slices.Contains(later, board)
	})
}

// compareBoards suspects each of a span's users who is not where they should be.
func (v *verifier) compareBoards(ctx context.Context, sp *span) (suspicions []suspicion, err error) {
	for _, board := range v.program.Load().checkedBoards(ctx) {
		key := sp.part.boardKey(board)
		if !v.readable(key) {
			continue
		}
		var members []any
		for i, userID := range sp.userIDs {
			if member := memberOf(board, userID, &sp.records[i]); member != "" {
				members = append(members, member)
			}
		}
		scores, err := v.readMany(ctx, []any{"zmscore", key}, members)
		if err != nil {
			return nil, err
		}
		for i, score := range scores {
			if score != "0" {
				suspicions = append(suspicions, v.suspectMember(sp.part, board, members[i].(string), true))
			}
		}
	}
	return suspicions, nil
}

// checkMembers finds the members that no record calls for. It scans, because one
// wrong score leaves a range by member undefined.
func (v *verifier) checkMembers(ctx context.Context, s *inventory) error {
	for _, board := range v.program.Load().checkedBoards(ctx) {
		key := s.part.boardKey(board)
		for cursor, more := uint64(0), v.readable(key); more; more = cursor != 0 {
			var scan *redis.ScanCmd
			if err := v.store.pipeline(ctx, func(pipe redis.Pipeliner) { scan = pipe.ZScan(ctx, key, cursor, "", scanBatch) }); err != nil {
				return err
			}
			var page []string
			page, cursor = scan.Val()
			if err := v.checkPage(ctx, s.part, board, page); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkPage takes members and their scores in turn.
func (v *verifier) checkPage(ctx context.Context, part partition, board checkin.Board, page []string) error {
	userIDs := make([]string, len(page)/2)
	for i := range userIDs {
		userIDs[i] = userOf(board, page[2*i])
	}
	records, err := v.records(ctx, part, userIDs)
	if err != nil {
		return err
	}
	var suspicions []suspicion
	for i := range records {
		if member := page[2*i]; member == "" || member != memberOf(board, userIDs[i], &records[i].Record) {
			suspicions = append(suspicions, v.suspectMember(part, board, member, false))
		}
	}
	return v.decideAll(ctx, suspicions)
}

// userOf returns "" for a member that is too short to name a user.
func userOf(board checkin.Board, member string) string {
	start := scoreWidth
	if board.By == checkin.ByCurrentStreak {
		start += groupWidth
	}
	return member[min(start, len(member)):]
}

// suspectMember doubts that a member is there, if it was missing, or else that it is not.
func (v *verifier) suspectMember(part partition, board checkin.Board, member string, missing bool) suspicion {
	userID, name := userOf(board, member), "the "+string(board.By)+" board"
	if _, dated := board.By.Unit(); dated {
		name += " of " + board.Day.String()
	}
	return suspicion{part, func(ctx context.Context, p *Program) (trial, error) {
		record, known, err := v.record(ctx, part, userID)
		if !known || !slices.Contains(p.checkedBoards(ctx), board) {
			return trial{}, err
		}
		t := trial{userID: userID, record: record.text}
		switch wanted := memberOf(board, userID, &record.Record); {
		case missing && wanted != "":
			t.assertions = []assertion{{"member", part.boardKey(board), wanted, 1, InBoards, "the user is missing from their place on " + name}}
		case !missing && (member != wanted || member == ""):
			t.assertions = []assertion{{"member", part.boardKey(board), member, 0, InBoards, "there is a stray entry on " + name}}
		}
		return t, nil
	}}
}
