package verify

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/store"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

// clockMargin is how far another server's clock may be from this one's. Around
// midnight such a server already frees a board, or does not keep one yet.
const clockMargin = time.Minute

// setsPerScan is how many sets share a round trip, since most groups' are tiny.
const setsPerScan = 32

// checkedBoards returns the boards that every server keeps.
func checkedBoards(ctx context.Context, p *store.Program) layout.KeptBoards {
	now := p.Store.Now(ctx)
	later := p.KeptBoards(p.DayAt(now.Add(clockMargin)))
	return slices.DeleteFunc(p.KeptBoards(p.DayAt(now.Add(-clockMargin))), func(board layout.KeptBoard) bool {
		return !slices.Contains(later, board)
	})
}

// compareBoards returns a recheck for each of a span's users who is not where they should be.
func (v *verifier) compareBoards(ctx context.Context, sp *span) (rechecks []recheck, err error) {
	bySet := map[layout.Set][]layout.Member{}
	for _, index := range sp.indexes {
		for _, member := range index.Members {
			bySet[member.Set] = append(bySet[member.Set], member)
		}
	}
	reads := map[*redis.StringSliceCmd][]layout.Member{}
	for set, members := range bySet {
		if !v.readable(set.Key(sp.part)) {
			continue
		}
		for some := range slices.Chunk(members, argumentsPerRead) {
			args := []any{"zmscore", set.Key(sp.part)}
			for _, member := range some {
				args = append(args, member.Text)
			}
			reads[redis.NewStringSliceCmd(ctx, args...)] = some
		}
	}
	for some := range slices.Chunk(slices.Collect(maps.Keys(reads)), setsPerScan) {
		err := v.store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
			for _, read := range some {
				_ = pipe.Process(ctx, read)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	for read, members := range reads {
		for i, member := range members {
			if score, err := strconv.ParseFloat(read.Val()[i], 64); err != nil || score != member.Score {
				rechecks = append(rechecks, v.recheckMissing(sp.part, member))
			}
		}
	}
	return rechecks, nil
}

// setScan is how far the scan of one set has come.
type setScan struct {
	set    layout.Set
	cursor uint64
}

// checkMembers finds the members that no record calls for. It scans, because one
// wrong score leaves a range by member undefined.
func (v *verifier) checkMembers(ctx context.Context, inv *inventory) error {
	var waiting []setScan
	boards := checkedBoards(ctx, v.program.Load())
	for set := range inv.sets {
		if boards.Keeps(set) && v.readable(set.Key(inv.part)) {
			waiting = append(waiting, setScan{set: set})
		}
	}
	for len(waiting) > 0 {
		scans := waiting[:min(setsPerScan, len(waiting))]
		waiting = waiting[len(scans):]
		pages := make([]*redis.ScanCmd, len(scans))
		err := v.store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
			for i, scan := range scans {
				pages[i] = pipe.ZScan(ctx, scan.set.Key(inv.part), scan.cursor, "", int64(conn.ScanBatch/len(scans)))
			}
		})
		if err != nil {
			return err
		}
		var found []layout.Member
		for i, scan := range scans {
			page, cursor := pages[i].Val()
			for textAndScore := range slices.Chunk(page, 2) {
				found = append(found, layout.Member{Set: scan.set, Text: textAndScore[0]})
			}
			if cursor != 0 {
				waiting = append(waiting, setScan{scan.set, cursor})
			}
		}
		if err := v.checkFound(ctx, inv.part, found, boards); err != nil {
			return err
		}
	}
	return nil
}

// checkFound leaves the scores of the members to compareBoards.
func (v *verifier) checkFound(ctx context.Context, part layout.Partition, found []layout.Member, boards layout.KeptBoards) error {
	userIDs := make([]string, len(found))
	for i, member := range found {
		userIDs[i] = member.Set.UserOf(member.Text)
	}
	records, err := v.records(ctx, part, userIDs)
	if err != nil {
		return err
	}
	var rechecks []recheck
	for i, member := range found {
		if !layout.IndexOf(userIDs[i], &records[i].Record, boards).Lists(member) {
			rechecks = append(rechecks, v.recheckStray(part, member))
		}
	}
	return v.runAll(ctx, rechecks)
}

// recheckMissing looks again for a user who was not at their place in a set.
func (v *verifier) recheckMissing(part layout.Partition, missing layout.Member) recheck {
	return v.recheckMember(part, missing, func(index layout.Index, filling bool) (wanted []assertion) {
		for _, member := range index.Members {
			if member.Set == missing.Set && !filling {
				wanted = append(wanted, assertion{
					kind: "member", key: member.Set.Key(part), first: member.Text, second: member.Score,
					subject: InBoards, problem: "the user is missing from their place on " + member.Set.String(),
				})
			}
		}
		return wanted
	})
}

// recheckStray looks again at a member that its user's record did not call for.
func (v *verifier) recheckStray(part layout.Partition, stray layout.Member) recheck {
	return v.recheckMember(part, stray, func(index layout.Index, _ bool) []assertion {
		if index.Lists(stray) {
			return nil
		}
		return []assertion{{
			kind: "member", key: stray.Set.Key(part), first: stray.Text, second: "",
			subject: InBoards, problem: "there is a stray entry on " + stray.Set.String(),
		}}
	})
}

// recheckMember reads the record of a member's user afresh. filling is set while
// catching up has yet to add some members.
func (v *verifier) recheckMember(part layout.Partition, member layout.Member, assertions func(index layout.Index, filling bool) []assertion) recheck {
	userID := member.Set.UserOf(member.Text)
	return recheck{part, func(ctx context.Context, p *store.Program) (check, error) {
		boards := checkedBoards(ctx, p)
		record, known, err := v.record(ctx, part, userID)
		if !known || !boards.Keeps(member.Set) {
			return check{}, err
		}
		filling, err := p.Reindexing(ctx)
		return check{userID: userID, record: record.Text, assertions: assertions(layout.IndexOf(userID, &record.Record, boards), filling)}, err
	}}
}
