package transfer

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"daymark/store"
	"daymark/store/internal/layout"
	"daymark/store/ledger"
	"daymark/store/stock"
)

// tallies read the kept hashes that depend on saved keys beside them.
var tallies = map[string]func(context.Context, *store.Program) (map[string]int64, error){
	layout.LedgerName: ledger.Fields,
	layout.StockName:  stock.Committed,
}

// archiveKeys passes on the program's kept keys that are no single user's. It finds
// them by a scan, so that it depends on no clock.
func archiveKeys(ctx context.Context, p *store.Program, extent Extent, to Archive) error {
	found := map[string]*source{}
	err := p.ScanKeys(ctx, func(keys []string) error {
		for _, key := range keys {
			part, name := layout.SplitKey(key)
			row, listed := layout.PartitionRow(name)
			if !listed || row.Life != layout.Kept || row.Scope == layout.OfUser || row.Scope == layout.OfPartition && extent != WithFeeds {
				continue
			}
			if i := slices.Index(p.Parts, part); i >= 0 && tallies[name] == nil {
				found[key] = &source{key: key, row: row, as: Key{Partition: i, Name: name}}
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	var plain []*source
	summed := map[string][]*source{}
	for _, key := range slices.Sorted(maps.Keys(found)) {
		if source := found[key]; source.row.Scope == layout.Summed {
			summed[source.as.Name] = append(summed[source.as.Name], source)
		} else {
			plain = append(plain, source)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(summed)) {
		if err := archiveSums(ctx, p.Store, summed[name], to); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(tallies)) {
		sums, err := tallies[name](ctx, p)
		if err != nil {
			return err
		}
		if err := (Key{Name: name, Fields: fieldsOfSums(sums)}).inPieces(layout.Hash, to.Key); err != nil {
			return err
		}
	}
	return readKeys(ctx, p.Store, plain, to.Key)
}

// archiveSums passes on one hash for those of the same name in all partitions.
func archiveSums(ctx context.Context, s *store.Store, hashes []*source, to Archive) error {
	type place struct {
		partition int
		field     string
	}
	// A scan can return a field twice.
	latest, sums := map[place]int64{}, map[string]int64{}
	err := readKeys(ctx, s, hashes, func(k Key) error {
		for pair := range slices.Chunk(k.Fields, 2) {
			number, err := strconv.ParseInt(pair[1], 10, 64)
			if err != nil {
				return fmt.Errorf("it is damaged: %.64q holds %.64q", pair[0], pair[1])
			}
			at := place{k.Partition, pair[0]}
			sums[at.field] += number - latest[at]
			latest[at] = number
		}
		return nil
	})
	if err != nil {
		return err
	}
	return Key{Name: hashes[0].as.Name, Fields: fieldsOfSums(sums), ExpiresAt: hashes[0].as.ExpiresAt}.inPieces(layout.Hash, to.Key)
}

// archiveShared passes on the kept keys that belong to no program.
func archiveShared(ctx context.Context, s *store.Store, to Archive) error {
	found, prefix := map[string]*source{}, string(s.Keys)+":"
	err := s.Redis.Scan(ctx, prefix, func(keys []string) error {
		for _, key := range keys {
			name := strings.TrimPrefix(key, prefix)
			if row, listed := layout.SharedRow(name); listed && row.Life == layout.Kept && row.Scope != layout.OfRegistry {
				found[key] = &source{key: key, row: row, as: Key{Name: name}}
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	byKey := func(a, b *source) int { return strings.Compare(a.key, b.key) }
	return readKeys(ctx, s, slices.SortedFunc(maps.Values(found), byKey), to.Shared)
}
