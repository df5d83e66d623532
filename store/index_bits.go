package store

import "daymark/internal/checkin"

// bitmapID names one of a partition's bitmaps, in whichever chunk.
type bitmapID struct {
	family family
	day    checkin.Day
}

func (b bitmapID) key(part partition, chunk int) string {
	switch b.family {
	case dayBitmaps:
		return part.dayKey(b.day, chunk)
	case firstBitmaps:
		return part.firstKey(b.day, chunk)
	default:
		return part.everyoneKey(chunk)
	}
}

// bitsOf returns what the records of consecutive numbers put in each bitmap.
func bitsOf(records []checkin.Record) map[bitmapID][]byte {
	bitmaps := map[bitmapID][]byte{}
	set := func(bitmap bitmapID, i int) {
		bits := bitmaps[bitmap]
		if bits == nil {
			bits = make([]byte, (len(records)+7)/8)
			bitmaps[bitmap] = bits
		}
		bits[i/8] |= 0x80 >> (i % 8)
	}
	for i := range records {
		for day := range records[i].CheckedIn.All() {
			set(bitmapID{dayBitmaps, day}, i)
		}
		if day, known := firstDay(&records[i]); known {
			set(bitmapID{firstBitmaps, day}, i)
		}
		if !records[i].CheckedIn.Empty() {
			set(bitmapID{family: everyoneBitmap}, i)
		}
	}
	return bitmaps
}

// holds reports whether the record sets its bit in the bitmap.
func (b bitmapID) holds(r *checkin.Record) bool {
	switch b.family {
	case dayBitmaps:
		return r.CheckedIn.Has(b.day)
	case firstBitmaps:
		day, known := firstDay(r)
		return known && day == b.day
	default:
		return !r.CheckedIn.Empty()
	}
}

func (b bitmapID) String() string {
	switch b.family {
	case dayBitmaps:
		return "the bitmap of " + b.day.String()
	case firstBitmaps:
		return "the bitmap of first check-ins on " + b.day.String()
	default:
		return "the bitmap of everyone"
	}
}
