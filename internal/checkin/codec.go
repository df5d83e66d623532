package checkin

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"time"
)

// recordVersion is the first byte of an encoded record.
const recordVersion = 1

// Encode returns the stored form of the record. Integers are varints, and a
// group of fields that most users never set is left out behind a flag.
func (r *Record) Encode() []byte {
	c := codec{data: append(make([]byte, 0, 128), recordVersion)}
	r.fields(&c)
	return c.data
}

// DecodeRecord reads the record at the start of data and returns what follows.
func DecodeRecord(data []byte) (r Record, rest []byte, err error) {
	if len(data) == 0 || data[0] == 0 {
		return Record{}, nil, errDamaged
	}
	if data[0] > recordVersion {
		return Record{}, nil, fmt.Errorf("the user record has version %d, and this release reads up to %d: upgrade Daymark", data[0], recordVersion)
	}
	c := codec{data: data[1:], reading: true}
	r.fields(&c)
	if c.damaged {
		return Record{}, nil, errDamaged
	}
	return r, c.data, nil
}

var errDamaged = errors.New("the user record is damaged")

// fields is the format: the one list that both writes and reads a record.
func (r *Record) fields(c *codec) {
	named := r.DisplayName != ""
	travelled := r.OwnZone != "" || !r.Hold.Until.IsZero()
	paid := r.Points != 0 || r.PointsEarned != 0 || r.Freezes != 0
	madeUp := r.MakeUpsUsed != 0
	c.flags(&r.Hidden, &r.FirstDayUnknown, &r.Erasing, &named, &travelled, &paid, &madeUp)

	c.instant(&r.WrittenAt)
	c.instant(&r.LastCheckInAt)
	c.instant(&r.ExpiresAt)
	integer(c, &r.SettledTo)
	if named {
		c.text(&r.DisplayName)
	}
	if travelled {
		c.text(&r.OwnZone)
		integer(c, &r.Hold.Day)
		c.instant(&r.Hold.From)
		c.instant(&r.Hold.Until)
	}
	if paid {
		integer(c, &r.Points)
		integer(c, &r.PointsEarned)
		integer(c, &r.Freezes)
	}
	if madeUp {
		integer(c, &r.MakeUpsUsed)
		integer(c, &r.MakeUpMonth)
	}
	list(c, &r.Arrivals, func(a *Arrival) {
		integer(c, &a.Day)
		c.duration(&a.After)
	})
	list(c, &r.Claims, func(claim *Claim) {
		c.text(&claim.Gift)
		integer(c, &claim.Day)
		integer(c, &claim.Hours)
		c.instant(&claim.Until)
	})
	c.days(&r.CheckedIn)
	c.days(&r.MadeUp)
	c.days(&r.Frozen)
}

// codec appends each value that it is shown to data or, when reading, fills
// the value from data.
type codec struct {
	data    []byte
	reading bool
	damaged bool
}

func integer[T ~int | ~int32 | ~int64](c *codec, value *T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*value))
		return
	}
	read, size := binary.Varint(c.data)
	if size <= 0 || int64(T(read)) != read {
		c.damaged = true
		return
	}
	*value, c.data = T(read), c.data[size:]
}

// length codes a count of things that each take at least a byte.
func (c *codec) length(n int) int {
	integer(c, &n)
	if c.reading && (c.damaged || n < 0 || n > len(c.data)) {
		c.damaged = true
		return 0
	}
	return n
}

func (c *codec) bytes(value []byte) []byte {
	n := c.length(len(value))
	if c.reading {
		value, c.data = c.data[:n], c.data[n:]
	} else {
		c.data = append(c.data, value...)
	}
	return value
}

func list[T any](c *codec, values *[]T, fields func(*T)) {
	if n := c.length(len(*values)); c.reading && n > 0 {
		*values = make([]T, n)
	}
	for i := range *values {
		fields(&(*values)[i])
	}
}

func (c *codec) flags(flags ...*bool) {
	mask := 0
	for i, flag := range flags {
		if *flag {
			mask |= 1 << i
		}
	}
	if integer(c, &mask); c.reading {
		c.damaged = c.damaged || mask>>len(flags) != 0
		for i, flag := range flags {
			*flag = mask>>i&1 == 1
		}
	}
}

func (c *codec) text(value *string) {
	if read := c.bytes([]byte(*value)); c.reading {
		*value = string(read)
	}
}

func (c *codec) duration(value *time.Duration) {
	millis := value.Milliseconds()
	if integer(c, &millis); c.reading {
		*value = time.Duration(millis) * time.Millisecond
	}
}

// instant codes milliseconds since before any day begins, which keeps 0 for
// the zero time.
func (c *codec) instant(value *time.Time) {
	const origin = -2 * secondsPerUTCDay * 1000
	var millis int64
	if !value.IsZero() {
		millis = value.UnixMilli() - origin
	}
	if integer(c, &millis); c.reading && millis != 0 {
		*value = time.UnixMilli(millis + origin).UTC()
	}
}

// days codes a bitmap with its oldest day in the lowest bit of its first byte,
// and then, unless it is empty, that byte's number: the day divided by 8.
func (c *codec) days(set *DaySet) {
	var bitmap []byte
	var first int
	if !set.Empty() {
		bitmap = make([]byte, 0, len(set.words)*8)
		for _, word := range set.words {
			bitmap = binary.LittleEndian.AppendUint64(bitmap, word)
		}
		span := set.Span()
		first = int(span.From >> 3)
		bitmap = bitmap[first-set.base*8 : int(span.To>>3)-set.base*8+1]
	}
	if bitmap = c.bytes(bitmap); len(bitmap) == 0 {
		return
	}
	if integer(c, &first); !c.reading {
		return
	}
	// A zone can put the first or last instant a day outside the accepted dates.
	if first < -1 || first > int(MaxDay)/8+2-len(bitmap) {
		c.damaged = true
		return
	}
	var padding [7]byte
	bitmap = slices.Concat(padding[:first&7], bitmap, padding[:])
	words := make([]uint64, len(bitmap)/8)
	for i := range words {
		words[i] = binary.LittleEndian.Uint64(bitmap[i*8:])
	}
	*set = DaySet{first >> 3, words}.trimmed()
}
