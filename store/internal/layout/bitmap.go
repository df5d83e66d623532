package layout

import (
	"slices"
	"strconv"

	"daymark/checkin"
	"daymark/checkin/days"
)

// Family is a kind of bitmap, and the start of its keys' names.
type Family string

const (
	// DayBitmaps hold who checked in on a day.
	DayBitmaps Family = "day"
	// FirstBitmaps hold who checked in for the first time on a day.
	FirstBitmaps Family = "first"
	// EveryoneBitmap holds who has ever checked in.
	EveryoneBitmap Family = "everyone"
	// TagBitmaps hold who carries a tag and has ever checked in.
	TagBitmaps Family = "tag"
)

// families says of each family whether it has many bitmaps, and how a message names one.
var families = map[Family]struct {
	many     bool
	describe func(Bitmap) string
}{
	DayBitmaps:     {true, func(b Bitmap) string { return b.Day.String() }},
	FirstBitmaps:   {true, func(b Bitmap) string { return "first check-ins on " + b.Day.String() }},
	TagBitmaps:     {true, func(b Bitmap) string { return "tag number " + strconv.Itoa(int(b.Tag)) }},
	EveryoneBitmap: {false, func(Bitmap) string { return "everyone" }},
}

// Bitmap names one of a partition's bitmaps, in whichever chunk. A user's
// number is their offset in it.
type Bitmap struct {
	Family Family
	// A family of many bitmaps tells them apart by one of these.
	Day days.Day
	Tag checkin.TagID
}

// nth returns the bitmap of a family that has n in its keys.
func (f Family) nth(n int) Bitmap {
	if f == TagBitmaps {
		return Bitmap{Family: f, Tag: checkin.TagID(n)}
	}
	return Bitmap{Family: f, Day: days.Day(n)}
}

// bitmapsBesideDays lists a record's bitmaps other than those of its days. Each is a
// part of the bitmap of everyone, which is what lets a segment be negated.
func bitmapsBesideDays(r *checkin.Record) []Bitmap {
	if r.CheckedIn.Empty() {
		return nil
	}
	bitmaps := append(make([]Bitmap, 0, 2+len(r.TagIDs)), Bitmap{Family: EveryoneBitmap})
	if !r.FirstDayUnknown && !r.Erasing {
		bitmaps = append(bitmaps, Bitmap{Family: FirstBitmaps, Day: r.CheckedIn.Span().From})
	}
	for _, tag := range r.TagIDs {
		bitmaps = append(bitmaps, Bitmap{Family: TagBitmaps, Tag: tag})
	}
	return bitmaps
}

// Key returns the key of one chunk of the bitmap.
func (b Bitmap) Key(part Partition, chunk int) string {
	if !families[b.Family].many {
		return string(part) + string(b.Family) + ":" + strconv.Itoa(chunk)
	}
	n := int(b.Day)
	if b.Family == TagBitmaps {
		n = int(b.Tag)
	}
	return string(part) + string(b.Family) + ":" + strconv.Itoa(n) + ":" + strconv.Itoa(chunk)
}

// Counted reports whether the partition's counts hold the bitmap's size, under its DayField.
func (b Bitmap) Counted() bool { return b.Family == DayBitmaps }

func (b Bitmap) String() string { return "the bitmap of " + families[b.Family].describe(b) }

// BitsOf returns what the users of consecutive numbers put in each bitmap.
func BitsOf(users []Index) map[Bitmap][]byte {
	bitmaps := map[Bitmap][]byte{}
	for i, index := range users {
		for bitmap := range index.Bitmaps() {
			bits := bitmaps[bitmap]
			if bits == nil {
				bits = make([]byte, (len(users)+7)/8)
				bitmaps[bitmap] = bits
			}
			bits[i/8] |= 0x80 >> (i % 8)
		}
	}
	return bitmaps
}

// Count returns how many bitmaps of a family of days, within a range, have the user's bit set.
func (x Index) Count(family Family, days days.Range) (count int) {
	if family == DayBitmaps {
		return x.days.Count(days)
	}
	for _, bitmap := range x.bitmaps {
		if bitmap.Family == family && days.Contains(bitmap.Day) {
			count++
		}
	}
	return count
}

// ChangesPast reports whether bits change other than by a check-in for today.
// Such a check-in shows in the day's count, and anything else needs a new memo token.
func ChangesPast(added, removed Index, today days.Day) bool {
	// A user's first check-in also puts them in the bitmaps of everyone and of their tags.
	first := slices.Contains(added.bitmaps, Bitmap{Family: EveryoneBitmap})
	for bitmap := range added.Bitmaps() {
		switch bitmap.Family {
		case DayBitmaps, FirstBitmaps:
			if bitmap.Day != today {
				return true
			}
		default:
			if !first {
				return true
			}
		}
	}
	return !removed.days.Empty() || len(removed.bitmaps) > 0
}
