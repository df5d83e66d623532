package layout

import (
	"iter"
	"slices"

	"daymark/checkin"
	"daymark/checkin/days"
)

// Index is all that one record puts in the derived keys. A commit writes the
// difference between two of them, a load writes them whole, and verify compares
// them with what Redis holds.
type Index struct {
	// days stands for one bitmap each, which also counts its users. A history
	// can be long, so it is kept as the record has it.
	days    days.Set
	bitmaps []Bitmap
	// ID is the user's entry in the id map.
	ID      string
	Members []Member
}

// IndexOf lists a record's entries, with its members of the given boards.
func IndexOf(userID string, r *checkin.Record, boards KeptBoards) Index {
	if r.WrittenAt.IsZero() {
		return Index{}
	}
	return Index{days: r.CheckedIn, bitmaps: bitmapsBesideDays(r), ID: userID, Members: membersOf(userID, r, boards)}
}

// Bitmaps yields those in which the user's bit is set.
func (x Index) Bitmaps() iter.Seq[Bitmap] {
	return func(yield func(Bitmap) bool) {
		for day := range x.days.All() {
			if !yield(Bitmap{Family: DayBitmaps, Day: day}) {
				return
			}
		}
		slices.Values(x.bitmaps)(yield)
	}
}

// Has reports whether the user's bit is set in a bitmap.
func (x Index) Has(bitmap Bitmap) bool {
	if bitmap.Family == DayBitmaps {
		return x.days.Has(bitmap.Day)
	}
	return slices.Contains(x.bitmaps, bitmap)
}

// Lists reports whether the user has a member in its set, with any score.
func (x Index) Lists(member Member) bool {
	return slices.ContainsFunc(x.Members, func(own Member) bool { return own.Set == member.Set && own.Text == member.Text })
}

// BitsBeyond returns the bits that other lacks, and nothing else.
func (x Index) BitsBeyond(other Index) Index {
	return Index{days: x.days.Minus(other.days), bitmaps: without(x.bitmaps, other.bitmaps)}
}

// WithoutShared drops the members that next has too, so that a commit
// from x to next writes them again. That does no harm where they are there already.
func (x Index) WithoutShared(next Index) Index {
	x.Members = without(x.Members, next.Members)
	return x
}

func without[T comparable](all, some []T) (rest []T) {
	for i, entry := range all {
		if !slices.Contains(some, entry) {
			rest = append(slices.Grow(rest, len(all)-i), entry)
		}
	}
	return rest
}
