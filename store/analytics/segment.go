package analytics

import (
	"context"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store/internal/layout"
)

// Segment is a set of users. Nothing is read until it is asked a question.
type Segment struct {
	analytics *Analytics
	set       *userSet
}

// Segment checks a description.
func (a *Analytics) Segment(where SegmentInput) (*Segment, error) {
	set, err := parseSegment(a.program.Program, where)
	if err != nil {
		return nil, err
	}
	return &Segment{analytics: a, set: a.within(set)}, nil
}

// Count returns how many users the segment holds.
func (s *Segment) Count(ctx context.Context) (int, error) { return s.analytics.size(ctx, s.set) }

// Contains reads one user's record, and no bitmap.
func (s *Segment) Contains(ctx context.Context, userID string) (bool, error) {
	if err := checkin.CheckID("userId", userID); err != nil {
		return false, err
	}
	records, err := s.analytics.program.ReadRecords(ctx, []string{userID})
	if err != nil {
		return false, err
	}
	return s.set.holds(layout.IndexOf(userID, new(records[0].Visible()), nil)), nil
}

// UserIDs returns a page in the order of partitions and numbers. Neither ever
// changes, so no user comes twice, whatever is written between pages.
func (s *Segment) UserIDs(ctx context.Context, first int, after *string) (*UserIDPage, error) {
	p := s.analytics.program
	page, err := newPager(p, s.set.String(), first, after)
	if err != nil {
		return nil, err
	}
	last := -1
	if after != nil {
		last, err = strconv.Atoi(page.after.mark)
		if err != nil {
			return nil, layout.ErrCursor
		}
	}
	all, err := chunksOf(ctx, p)
	if err != nil {
		return nil, err
	}
	size := p.Store.ChunkBits
	passed := func(place, number int) bool {
		return place < page.after.place || place == page.after.place && number <= last
	}
	all = slices.DeleteFunc(all, func(c chunk) bool { return passed(c.place, (c.index+1)*size-1) })
	if err := s.analytics.budget.spend(all.work(passesToFetch(s.set)) + work(first)*keyWork); err != nil {
		return nil, err
	}

	for _, c := range all {
		if page.room() == 0 {
			break
		}
		members, err := c.members(ctx, s.set)
		if err != nil {
			return nil, err
		}
		var numbers []int
		for offset := range members.offsets() {
			if number := c.index*size + offset; !passed(c.place, number) {
				numbers = append(numbers, number)
			}
		}
		for len(numbers) > 0 && page.room() > 0 {
			n := min(len(numbers), page.room(), idsAtOnce)
			if err := c.addToPage(ctx, numbers[:n], page); err != nil {
				return nil, err
			}
			numbers = numbers[n:]
		}
	}
	return page.finish(), nil
}

// addToPage looks up the ids of the users with some numbers, and adds them in order.
func (c chunk) addToPage(ctx context.Context, numbers []int, page *pager) error {
	var gets []*redis.SliceCmd
	err := c.throttle.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for rest := numbers; len(rest) > 0; {
			block := rest[0] / layout.IDsPerBlock
			var fields []string
			for ; len(rest) > 0 && rest[0]/layout.IDsPerBlock == block; rest = rest[1:] {
				fields = append(fields, strconv.Itoa(rest[0]%layout.IDsPerBlock))
			}
			gets = append(gets, pipe.HMGet(ctx, c.part.IDsKey(block), fields...))
		}
	})
	if err != nil {
		return err
	}
	for _, get := range gets {
		for _, value := range get.Val() {
			// A user who was erased a moment ago has no id.
			if userID, ok := value.(string); ok {
				page.add(userID, pagePosition{c.place, strconv.Itoa(numbers[0])})
			}
			numbers = numbers[1:]
		}
	}
	return nil
}
