package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store"
	"daymark/store/internal/layout"
)

// keysOf returns the sorted sets that together hold the audit or, if one is named, a user's entries.
func keysOf(ctx context.Context, s *store.Store, userID *string) ([]string, error) {
	counts := redis.NewStringSliceCmd(ctx, "smembers", s.Keys.PartitionCountsKey())
	if err := s.Redis.Do(ctx, counts); err != nil {
		return nil, err
	}
	keys := []string{s.Keys.AuditKey(layout.RegistryTag)}
	for _, text := range counts.Val() {
		count, _ := strconv.Atoi(text)
		if count < 1 || count > checkin.MaxPartitions {
			return nil, fmt.Errorf("the set %s is damaged: %.40q is no number of partitions", s.Keys.PartitionCountsKey(), text)
		}
		for i, part := range s.Keys.Partitions("", count) {
			if userID == nil || i == layout.PartitionIndex(*userID, count) {
				keys = append(keys, s.Keys.AuditKey(part.Tag()))
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys), nil
}

// search goes back in time through all of the audit's keys at once.
type search struct {
	store  *store.Store
	filter Filter
	keys   []string
	// The ids that are left start at from, and end just short of before.
	from, before string
	done         bool
}

// placed is an entry, with where it lies.
type placed struct {
	Entry
	key, id string
}

func newSearch(ctx context.Context, s *store.Store, filter Filter, before string) (*search, error) {
	keys, err := keysOf(ctx, s, filter.UserID)
	return &search{store: s, filter: filter, keys: keys, before: before}, err
}

// next looks at up to count more entries, and returns those that pass.
func (s *search) next(ctx context.Context, count int) (passed []placed, err error) {
	listed, err := s.list(ctx, count)
	if err != nil {
		return nil, err
	}
	reads := make([]*redis.StringSliceCmd, len(listed))
	err = s.store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for i, place := range listed {
			start := "[" + string(layout.AllEntries) + place.id
			reads[i] = pipe.ZRangeByLex(ctx, place.key, &redis.ZRangeBy{Min: start, Max: start + layout.AfterAuditIDs, Count: 1})
		}
	})
	if err != nil {
		return nil, err
	}
	for i, place := range listed {
		s.before = place.id
		for _, member := range reads[i].Val() {
			entry, err := layout.DecodeAuditEntry(member)
			if err != nil {
				return nil, err
			}
			if place.Entry = Entry(entry); s.filter.passes(place.Entry) {
				passed = append(passed, place)
			}
		}
	}
	return passed, nil
}

// list returns the places of the newest entries that are left in the filter's indexes.
func (s *search) list(ctx context.Context, count int) (listed []placed, err error) {
	indexes := s.filter.indexes()
	var reads []*redis.StringSliceCmd
	err = s.store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for _, key := range s.keys {
			for _, index := range indexes {
				span := &redis.ZRangeBy{Min: "[" + string(index) + s.from, Max: "(" + string(index) + s.before, Count: int64(count)}
				reads = append(reads, pipe.ZRevRangeByLex(ctx, key, span))
			}
		}
	})
	for i, read := range reads {
		for _, member := range read.Val() {
			listed = append(listed, placed{key: s.keys[i/len(indexes)], id: indexes[i%len(indexes)].IDIn(member)})
		}
	}
	s.done = len(listed) < count
	slices.SortFunc(listed, func(a, b placed) int { return cmp.Compare(b.id, a.id) })
	// A restore can put an entry back beside the one that an erasure left of it.
	return slices.CompactFunc(listed[:min(count, len(listed))], func(a, b placed) bool { return a.id == b.id }), err
}
