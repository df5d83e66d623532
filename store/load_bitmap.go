package store

import (
	"context"

	"github.com/redis/go-redis/v9"

	"daymark/internal/checkin"
)

// AddBitmap loads who checked in on a day, for users who have no record: it is
// how a benchmark gets millions of them in seconds. Only counts over days make
// sense of such a program. Each day's bitmap must have the same length, and Add
// must not be called.
func (l *Loader) AddBitmap(ctx context.Context, day checkin.Day, users []byte) error {
	s, partitions := l.program.store, l.program.partitions
	for i, part := range partitions {
		share := string(users[len(users)*i/len(partitions) : len(users)*(i+1)/len(partitions)])
		err := s.pipeline(ctx, func(pipe redis.Pipeliner) {
			for index, size := 0, s.chunkBits/8; index*size < len(share); index++ {
				pipe.Set(ctx, part.dayKey(day, index), share[index*size:min(len(share), (index+1)*size)], 0)
			}
			pipe.HSet(ctx, part.countsKey(), dayField(day), bitmapOf(share).count())
			pipe.Set(ctx, part.nextKey(), len(share)*8, 0)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
