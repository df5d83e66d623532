package checkin

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"time"

	"daymark/checkin/days"
)

// recordVersion is the first byte of an encoded record. Version 1 ends before the
// tagged fields, and version 2 has fewer of them.
const recordVersion = 3

// Encode returns the stored form of the record. Integers are varints, and a
// group of fields that most users never set is left out behind a flag.
func (r *Record) Encode() []byte {
	const usualHeader = 96
	size := usualHeader + r.CheckedIn.Size() + r.MadeUp.Size() + r.Frozen.Size() + r.Excused.Size()
	c := codec{data: append(make([]byte, 0, size), recordVersion)}
	r.fields(&c)
	r.tagged(&c)
	c.endTags()
	return c.data
}

// DecodeRecord reads the record at the start of data and returns what follows.
func DecodeRecord(data []byte) (r Record, rest []byte, err error) { return decode(data, false) }

// SkimRecord is DecodeRecord without the remembered payments, which are most of the
// work and which no board needs. What it returns must never be stored.
func SkimRecord(data []byte) (Record, error) {
	r, _, err := decode(data, true)
	return r, err
}

func decode(data []byte, skims bool) (r Record, rest []byte, err error) {
	if len(data) == 0 || data[0] == 0 {
		return Record{}, nil, ErrDamaged
	}
	if data[0] > recordVersion {
		return Record{}, nil, fmt.Errorf("the user record has version %d, and this release reads up to %d: upgrade Daymark", data[0], recordVersion)
	}
	c := codec{data: data[1:], reading: true, skims: skims}
	r.fields(&c)
	if data[0] > 1 {
		r.tagged(&c)
		c.endTags()
	}
	if c.damaged || !r.inBounds() {
		return Record{}, nil, ErrDamaged
	}
	// Before version 3 an imported balance left only these traces. Importing it again must not double it.
	if data[0] < 3 && (r.FirstDayUnknown || r.Points > r.PointsEarned) {
		r.ImportedPoints = unknownPoints
	}
	if counted, started := r.countedSpan(); started && data[0] < 3 {
		// Earlier versions remembered no payments.
		r.KnownFrom = counted.To + 1
	}
	return r, c.data, nil
}

// ErrDamaged is the failure to read a record that no release could have written.
var ErrDamaged = errors.New("the user record is damaged")

// inBounds reports whether the numbers are ones that the rules can have stored.
// They set how long loops run and what a board's member holds.
func (r *Record) inBounds() bool {
	within := func(n, limit int) bool { return 0 <= n && n <= limit }
	return within(max(r.Points, -r.Points), MaxBalance) && within(r.PointsEarned, MaxBalance) && within(r.Freezes, maxFreezes) &&
		within(r.MakeUpCards, maxCards) && within(r.LongestCarried, maxCarried) && within(r.DaysCarried, maxCarried) &&
		within(r.LogApplied, MaxBalance) && r.lotsInBounds() && (r.ImportedPoints == unknownPoints || within(r.ImportedPoints, MaxBalance)) &&
		!slices.ContainsFunc(r.Amounts, func(entry DayAmount) bool { return !within(entry.Amount, MaxBalance) })
}

// fields is the start of the format. One list both writes and reads it.
func (r *Record) fields(c *codec) {
	named := r.DisplayName != ""
	travelled := r.OwnZone != "" || !r.ZoneChange.Until.IsZero()
	paid := r.Points != 0 || r.PointsEarned != 0 || r.Freezes != 0
	madeUp := r.MakeUpsUsed != 0
	c.flags(&r.Hidden, &r.FirstDayUnknown, &r.Erasing, &named, &travelled, &paid, &madeUp)

	c.instant(&r.WrittenAt)
	c.instant(&r.LastCheckInAt)
	c.instant(&r.ExpiresAt)
	c.day(&r.SettledTo)
	if named {
		c.text(&r.DisplayName)
	}
	if travelled {
		c.text(&r.OwnZone)
		c.day(&r.ZoneChange.Day)
		c.instant(&r.ZoneChange.From)
		c.instant(&r.ZoneChange.Until)
	}
	if paid {
		integer(c, &r.Points)
		integer(c, &r.PointsEarned)
		integer(c, &r.Freezes)
	}
	if madeUp {
		integer(c, &r.MakeUpsUsed)
		c.day(&r.MakeUpMonth)
	}
	list(c, &r.Arrivals, func(a *Arrival) {
		c.day(&a.Day)
		c.duration(&a.After)
	})
	list(c, &r.Claims, func(claim *Claim) {
		c.text(&claim.Gift)
		c.day(&claim.Day)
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
	skims   bool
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

func list[T any](c *codec, values *[]T, fields func(*T)) {
	n := c.length(len(*values))
	if c.reading && n > 0 {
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
	integer(c, &mask)
	if c.reading {
		c.damaged = c.damaged || mask>>len(flags) != 0
		for i, flag := range flags {
			*flag = mask>>i&1 == 1
		}
	}
}

func (c *codec) text(value *string) {
	n := c.length(len(*value))
	if c.reading {
		*value, c.data = string(c.data[:n]), c.data[n:]
	} else {
		c.data = append(c.data, *value...)
	}
}

func (c *codec) duration(value *time.Duration) {
	millis := value.Milliseconds()
	integer(c, &millis)
	if c.reading {
		*value = time.Duration(millis) * time.Millisecond
	}
}

func (c *codec) day(value *days.Day) {
	integer(c, value)
	if *value < days.MinStored || *value > days.MaxStored {
		c.damaged = true
	}
}

// instant codes milliseconds since before any day begins, which keeps 0 for
// the zero time.
func (c *codec) instant(value *time.Time) {
	const millisPerDay = 24 * 60 * 60 * 1000
	const origin, last = int64(days.MinStored) * millisPerDay, int64(days.MaxStored) * millisPerDay
	var millis int64
	if !value.IsZero() {
		millis = value.UnixMilli() - origin
	}
	integer(c, &millis)
	if c.reading && millis != 0 {
		c.damaged = c.damaged || millis < 0 || millis > last-origin
		*value = time.UnixMilli(millis + origin).UTC()
	}
}

// days codes a bitmap: its size in bytes and then, unless that is 0, its first
// day and the bytes. That day is the lowest bit of the first byte.
func (c *codec) days(set *days.Set) {
	var span days.Range
	var size int
	if !set.Empty() {
		span = set.Span()
		size = (span.Days() + 7) / 8
	}
	size = c.length(size)
	if size == 0 {
		return
	}
	c.day(&span.From)
	switch {
	case !c.reading:
		c.data = set.AppendBitmap(c.data, span.From, size)
	case c.damaged || size > len(c.data) || size > int(days.MaxStored-span.From)/8:
		c.damaged = true
	default:
		*set, c.data = days.FromBitmap(c.data[:size], span.From), c.data[size:]
	}
}
