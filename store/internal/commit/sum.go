package commit

import (
	"slices"

	"daymark/store/internal/layout"
)

// sum is a number to add to a field of a partition's hash.
type sum struct {
	part        layout.Partition
	name, field string
	by          int64
	// anywhere is set if the hash of another of the program's partitions will do.
	anywhere bool
}

// sums has each field once, since a batch's check-ins, or a repair's hundreds of days, mostly add to the same.
type sums []sum

func (all sums) with(more ...sum) sums {
	for _, next := range more {
		if i := slices.IndexFunc(all, next.joins); i >= 0 {
			all[i].by += next.by
		} else {
			all = append(all, next)
		}
	}
	return all
}

func (s sum) joins(other sum) bool {
	return s.field == other.field && s.name == other.name && (s.part == other.part || s.anywhere && s.part.SharesGeneration(other.part))
}
