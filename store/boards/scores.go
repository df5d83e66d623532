package boards

import (
	"context"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/internal/layout"
)

const (
	maxScores = 10_000
	// maxScoreSteps ends a page early where few users are ranked. A step reads a block of users.
	maxScoreSteps = 400
)

// ScorePage is a page of a leaderboard's users, in no order.
type ScorePage struct {
	Nodes    []Score
	PageInfo store.PageInfo
}

// place is a point in a walk over users, whose order no change of a score alters.
type place struct {
	partition int
	// from is a user's number, or for a group a user's id. It is empty at the partition's start.
	from string
}

// candidate is a user who may be ranked, with the place that a walk would find them at again.
type candidate struct {
	userID string
	place  place
}

// Scores returns a page of all ranked users. It walks the users and not the board,
// so one whose score changes meanwhile is neither missed nor met twice.
func (l *Leaderboard) Scores(ctx context.Context, first int, after *string) (*ScorePage, error) {
	if err := fault.Between("first", first, 1, maxScores); err != nil {
		return nil, err
	}
	r := l.ranking
	start, err := l.placeAt(after)
	if err != nil {
		return nil, err
	}
	nodes, end, err := r.scoresFrom(ctx, start, first)
	if err != nil {
		return nil, err
	}
	return &ScorePage{nodes, store.PageInfo{
		HasNextPage: end.partition < len(r.program.Parts), HasPreviousPage: after != nil,
		StartCursor: l.cursorAt(start), EndCursor: l.cursorAt(end),
	}}, nil
}

// scoresScope names the generation, since a restore gives users new numbers.
func (l *Leaderboard) scoresScope() string {
	return l.ranking.program.Generation() + ":scores:" + l.ID()
}

func (l *Leaderboard) cursorAt(at place) *string {
	return new(layout.EncodeCursor(l.scoresScope(), strconv.Itoa(at.partition)+":"+at.from))
}

func (l *Leaderboard) placeAt(cursor *string) (place, error) {
	if cursor == nil {
		return place{}, nil
	}
	position, err := layout.DecodeCursor(l.scoresScope(), *cursor)
	if err != nil {
		return place{}, err
	}
	digits, from, _ := strings.Cut(position, ":")
	partition, err := strconv.ParseUint(digits, 10, 16)
	if err != nil {
		return place{}, layout.ErrCursor
	}
	return place{int(partition), from}, nil
}

// scoresFrom returns up to limit scores, and the place to go on from.
func (r ranking) scoresFrom(ctx context.Context, at place, limit int) (scores []Score, end place, err error) {
	step := r.everyoneFrom
	if r.group != "" {
		step = r.groupFrom
	}
	var places []place
	for steps := 0; steps < maxScoreSteps && at.partition < len(r.program.Parts); steps++ {
		var candidates []candidate
		if candidates, at, err = step(ctx, at); err != nil {
			return nil, at, err
		}
		userIDs := make([]string, len(candidates))
		for i, c := range candidates {
			userIDs[i] = c.userID
		}
		err = r.eachRecord(ctx, userIDs, func(i int, record *checkin.Record) {
			if score, ranked := r.scoreOf(record); ranked {
				scores = append(scores, Score{UserID: userIDs[i], DisplayName: orNil(record.DisplayName), TimeZone: orNil(record.OwnZone), Score: score})
				places = append(places, candidates[i].place)
			}
		})
		if err != nil {
			return nil, at, err
		}
		if len(scores) > limit {
			return scores[:limit], places[limit], nil
		}
	}
	return scores, at, nil
}

// everyoneFrom returns the users from a place to the end of its block of the id map.
func (r ranking) everyoneFrom(ctx context.Context, at place) (candidates []candidate, next place, err error) {
	part := r.program.Parts[at.partition]
	from, _ := strconv.ParseUint(at.from, 10, 31)
	block := int(from) / layout.IDsPerBlock
	var ids *redis.MapStringStringCmd
	var nextNumber *redis.StringCmd
	err = r.reader.pipeline(ctx, func(pipe redis.Pipeliner) {
		ids, nextNumber = pipe.HGetAll(ctx, part.IDsKey(block)), pipe.Get(ctx, part.NextKey())
	})
	if err != nil {
		return nil, at, err
	}
	end := (block + 1) * layout.IDsPerBlock
	for number := int(from); number < end; number++ {
		if userID := ids.Val()[strconv.Itoa(number%layout.IDsPerBlock)]; userID != "" {
			candidates = append(candidates, candidate{userID, place{at.partition, strconv.Itoa(number)}})
		}
	}
	population, err := layout.ParseNext(nextNumber.Val())
	if end >= population {
		return candidates, place{partition: at.partition + 1}, err
	}
	return candidates, place{at.partition, strconv.Itoa(end)}, err
}

// groupFrom returns as many of the group's users from a place on.
func (r ranking) groupFrom(ctx context.Context, at place) (candidates []candidate, next place, err error) {
	roster := layout.Set{Kind: layout.Roster}
	from, to := layout.RosterOf(r.group)
	var members *redis.StringSliceCmd
	err = r.reader.pipeline(ctx, func(pipe redis.Pipeliner) {
		within := &redis.ZRangeBy{Min: "[" + from + at.from, Max: "(" + to, Count: layout.IDsPerBlock + 1}
		members = pipe.ZRangeByLex(ctx, roster.Key(r.program.Parts[at.partition]), within)
	})
	if err != nil {
		return nil, at, err
	}
	for _, member := range members.Val() {
		userID := roster.UserOf(member)
		candidates = append(candidates, candidate{userID, place{at.partition, userID}})
	}
	if len(candidates) <= layout.IDsPerBlock {
		return candidates, place{partition: at.partition + 1}, nil
	}
	return candidates[:layout.IDsPerBlock], candidates[layout.IDsPerBlock].place, nil
}
