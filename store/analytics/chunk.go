package analytics

import (
	"context"
	"sync/atomic"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

// chunk is the users who share one bitmap of each day.
type chunk struct {
	part layout.Partition
	// place is the partition's place in the program, and index the chunk's in the partition.
	place, index int
	throttle     *conn.Throttle
	// pass is the work of reading or writing one of its bitmaps.
	pass work
}

type chunks []chunk

// chunksOf returns all that hold users, in order.
func chunksOf(ctx context.Context, p *store.Program) (all chunks, err error) {
	populations, err := p.Populations(ctx)
	if err != nil {
		return nil, err
	}
	size := p.Store.ChunkBits
	for place, part := range p.Parts {
		throttle, err := p.Store.Redis.Throttle(ctx, part)
		if err != nil {
			return nil, err
		}
		for index := 0; index*size < populations[place]; index++ {
			all = append(all, chunk{
				part: part, place: place, index: index, throttle: throttle,
				pass: keyWork + work(min(size, populations[place])/8),
			})
		}
	}
	return all, nil
}

// work returns what it takes to make so many passes over each chunk.
func (cs chunks) work(passes int) (total work) {
	for _, c := range cs {
		total += work(passes) * c.pass
	}
	return total
}

// passesIn returns how many passes over any one of the chunks fit in some work.
func (cs chunks) passesIn(w work) int {
	longest := keyWork
	for _, c := range cs {
		longest = max(longest, c.pass)
	}
	return int(w / longest)
}

// sum adds up the figures that visit finds on each node. The nodes work at once.
func (cs chunks) sum(ctx context.Context, figures int, visit func(ctx context.Context, onNode chunks, add addFunc) error) ([]int, error) {
	nodes := map[*conn.Throttle]chunks{}
	for _, c := range cs {
		nodes[c.throttle] = append(nodes[c.throttle], c)
	}
	running := make([]atomic.Int64, figures)
	group, ctx := errgroup.WithContext(ctx)
	for _, onNode := range nodes {
		group.Go(func() error {
			return visit(ctx, onNode, func(figure, n int) { running[figure].Add(int64(n)) })
		})
	}
	err := group.Wait()
	sums := make([]int, figures)
	for i := range sums {
		sums[i] = int(running[i].Load())
	}
	return sums, err
}

// addFunc adds n to one of the figures that are being summed over chunks.
type addFunc func(figure, n int)

// sumInGo returns figures that count works out from each chunk's bitmaps, in so
// many passes. It is for questions that BITOP would answer slowly or not at all.
func (a *Analytics) sumInGo(ctx context.Context, figures, passes int, count func(context.Context, chunk, addFunc) error) ([]int, error) {
	all, err := chunksOf(ctx, a.program)
	if err != nil {
		return nil, err
	}
	if err := a.budget.spend(all.work(passes)); err != nil {
		return nil, err
	}
	return all.sum(ctx, figures, func(ctx context.Context, onNode chunks, add addFunc) error {
		for _, c := range onNode {
			if err := count(ctx, c, add); err != nil {
				return err
			}
		}
		return nil
	})
}

// fetchPasses is how many passes inside Redis take as long as sending a bitmap.
const fetchPasses = 4

// passesToFetch returns the passes that chunk.members takes. A nil set takes none.
func passesToFetch(s *userSet) int {
	if s == nil {
		return 0
	}
	return s.passes + fetchPasses
}

// members fetches the chunk's bitmap of a set. One that would hold Redis for too
// long is computed in halves, which are combined here.
func (c chunk) members(ctx context.Context, s *userSet) (bitmap, error) {
	if work(s.passes)*c.pass <= setWork {
		calls := batchSets([]*userSet{s}, 0)[0].compile("GET").on(ctx, c)
		if err := c.throttle.Eval(ctx, bitopScript, calls...); err != nil {
			return nil, err
		}
		text, _ := calls[0].Val().([]any)[0].(string)
		return bitmapOf(text), nil
	}
	first, second := s.halves()
	a, err := c.members(ctx, first)
	if err != nil {
		return nil, err
	}
	b, err := c.members(ctx, second)
	return a.combine(s.op, b), err
}

// narrowing returns a function that takes the users who are not in where out of a
// bitmap. With a nil where it takes nobody out.
func (c chunk) narrowing(ctx context.Context, where *userSet) (func(bitmap) bitmap, error) {
	if where == nil {
		return func(b bitmap) bitmap { return b }, nil
	}
	counted, err := c.members(ctx, where)
	return func(b bitmap) bitmap { return b.combine(opAnd, counted) }, err
}

// eachDay shows visit, in order, who checked in on each of some days. Unless
// where is nil, only its users are shown. The bitmap is visit's to overwrite.
func (c chunk) eachDay(ctx context.Context, dates days.Range, where *userSet, visit func(days.Day, bitmap)) error {
	narrow, err := c.narrowing(ctx, where)
	if err != nil {
		return err
	}
	step := days.Day(max(1, scriptWork/c.pass/fetchPasses))
	for from := dates.From; from <= dates.To; from += step {
		var keys []string
		for day := from; day <= min(dates.To, from+step-1); day++ {
			keys = append(keys, layout.Bitmap{Family: layout.DayBitmaps, Day: day}.Key(c.part, c.index))
		}
		var get *redis.SliceCmd
		if err := c.throttle.Pipeline(ctx, func(pipe redis.Pipeliner) { get = pipe.MGet(ctx, keys...) }); err != nil {
			return err
		}
		for i, value := range get.Val() {
			text, _ := value.(string)
			visit(from+days.Day(i), narrow(bitmapOf(text)))
		}
	}
	return nil
}
