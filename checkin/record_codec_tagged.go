package checkin

import (
	"encoding/binary"
	"slices"
)

// tagged is the rest of the format. Each field that is set is written as its tag,
// its length and its bytes, and a tag of 0 ends them. A new field takes one line,
// at the end, with the next tag.
func (r *Record) tagged(c *codec) {
	c.field(1, !r.Excused.Empty(), func() { c.days(&r.Excused) })
	c.field(2, !r.Excuses.Empty(), func() { c.days(&r.Excuses) })
	c.field(3, r.LogApplied != 0, func() { integer(c, &r.LogApplied) })
	c.field(4, r.Undos != 0, func() { integer(c, &r.Undos) })
	c.field(5, len(r.Amounts) > 0, func() { list(c, &r.Amounts, c.amount) })
	c.field(6, !r.RemindAt.IsZero(), func() { c.instant(&r.RemindAt) })
	c.field(7, r.RemindedTo != 0, func() { c.day(&r.RemindedTo) })
	c.field(8, r.MakeUpCards != 0, func() { integer(c, &r.MakeUpCards) })
	c.field(9, len(r.TagIDs) > 0, func() { list(c, &r.TagIDs, func(id *TagID) { integer(c, id) }) })
	c.field(10, r.Group != "", func() { c.text(&r.Group) })
	c.field(11, r.Locked, func() { c.flags(&r.Locked) })
	c.field(12, r.LongestCarried != 0, func() { integer(c, &r.LongestCarried) })
	c.field(13, r.DaysCarried != 0, func() { integer(c, &r.DaysCarried) })
	c.field(14, !r.Skipped.Empty(), func() { c.days(&r.Skipped) })
	c.field(15, r.CarriedTo != 0, func() { c.day(&r.CarriedTo) })
	c.field(16, !r.Spared.Empty(), func() { c.days(&r.Spared) })
	c.field(17, len(r.Goals) > 0, func() { list(c, &r.Goals, c.amount) })
	c.field(18, !r.Paid.empty(), func() { c.payments(&r.Paid) })
	c.field(19, r.KnownFrom != 0, func() { c.day(&r.KnownFrom) })
	c.field(20, r.Undone != nil, func() { c.undone(&r.Undone) })
	c.field(21, !r.PaidSkips.Empty(), func() { c.days(&r.PaidSkips) })
	c.field(22, r.FreeSkipOn != 0, func() { c.day(&r.FreeSkipOn) })
	c.field(23, !r.MovedAt.IsZero() || slices.ContainsFunc(r.Arrivals, func(a Arrival) bool { return a.Unranked }), func() { c.lastMove(r) })
	c.field(24, len(r.FormerGroups) > 0, func() { list(c, &r.FormerGroups, c.formerGroup) })

	c.field(25, len(r.Lots) > 0, func() { list(c, &r.Lots, c.lot) })
	c.field(26, len(r.Expired) > 0, func() { list(c, &r.Expired, c.lot) })
	c.field(27, r.Purchases != 0, func() { integer(c, &r.Purchases) })
	c.field(28, r.Undone != nil && len(r.Undone.Expired) > 0, func() { list(c, &present(&r.Undone).Expired, c.lot) })
	c.field(29, len(r.References) > 0, func() { list(c, &r.References, c.text) })
	c.field(30, r.Undone != nil && len(r.Undone.Lots) > 0, func() { list(c, &present(&r.Undone).Lots, c.lot) })

	c.field(33, len(r.Contests) > 0, func() { list(c, &r.Contests, c.contestant) })

	c.field(40, r.Suspended, func() { c.flags(&r.Suspended) })
	c.field(42, r.ImportedPoints != 0, func() { integer(c, &r.ImportedPoints) })
	c.field(43, !r.Began.IsZero(), func() { c.instant(&r.Began) })
}

func (c *codec) amount(entry *DayAmount) {
	c.day(&entry.Day)
	integer(c, &entry.Amount)
}

// lastMove codes when the user changed zone, and which arrivals came too soon after it.
func (c *codec) lastMove(r *Record) {
	c.instant(&r.MovedAt)
	for i := range r.Arrivals {
		c.flags(&r.Arrivals[i].Unranked)
	}
}

func (c *codec) formerGroup(former *FormerGroup) {
	c.text(&former.Group)
	c.day(&former.LeftOn)
}

// field codes one tagged field, whose value is coded by value.
func (c *codec) field(tag int, set bool, value func()) {
	switch {
	case c.reading && c.nextTag() == tag:
		integer(c, &tag)
		size := c.length(0)
		rest := c.data[size:]
		c.data = c.data[:size]
		value()
		c.damaged, c.data = c.damaged || len(c.data) > 0, rest
	case !c.reading && set:
		integer(c, &tag)
		start := len(c.data)
		value()
		c.data = slices.Insert(c.data, start, binary.AppendVarint(nil, int64(len(c.data)-start))...)
	}
}

// nextTag returns the tag that is to be read next, or 0 if there is none.
func (c *codec) nextTag() int {
	tag, _ := binary.Varint(c.data)
	return int(tag)
}

// endTags codes the tag of 0 that follows the last field.
func (c *codec) endTags() {
	var tag int
	integer(c, &tag)
	c.damaged = c.damaged || tag != 0
}
