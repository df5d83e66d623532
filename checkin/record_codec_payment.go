package checkin

import (
	"slices"

	"daymark/checkin/days"
)

func (c *codec) payments(p *Payments) {
	if c.skims {
		c.data = nil // Payments end their field.
		return
	}
	var last Payment
	list(c, &p.Days, func(payment *Payment) {
		c.payment(payment, &last)
		last = *payment
	})
	list(c, &p.Milestones, c.paidMilestone)
}

// lags is how many values of PaidOn fit in a payment's head: from the day before
// its own, for a user who is ahead of the program, to two days after.
const lags = 4

// payment codes a day's payment by how it differs from the last. Most are the next
// day at the next place, and pay only points. Such a one is just its head, which
// holds the points and PaidOn. A head below zero is inverted, and flags follow it.
func (c *codec) payment(p, last *Payment) {
	lag := int(p.PaidOn-p.Day) + 1
	var apart, late, placed, goods, bonuses, bought, dated bool
	if !c.reading {
		apart, late = p.Day != last.Day+1, lag < 0 || lag >= lags
		placed = p.By != last.By || p.Place != last.nextPlace() || p.DrawnAt != 0
		goods = p.Reward.Freezes != 0 || p.Reward.MakeUpCards != 0 || len(p.Reward.Items) > 0
		bonuses, bought = p.Bonuses != nil, p.Cost != Cost{}
		dated = p.Lot != last.Lot || p.BonusLot != last.BonusLot
	}
	head := p.Reward.Points*lags + min(max(0, lag), lags-1)
	if apart || late || placed || goods || bonuses || bought || dated {
		head = ^head
	}
	if integer(c, &head); head < 0 {
		head = ^head
		c.flags(&apart, &late, &placed, &goods, &bonuses, &bought, &dated)
	}
	if c.reading {
		p.Day, p.By, p.Place, p.Reward.Points = last.Day+1, last.By, last.nextPlace(), head/lags
		p.Lot, p.BonusLot = last.Lot, last.BonusLot
	}
	if apart {
		c.day(&p.Day)
	}
	if late {
		c.day(&p.PaidOn)
	} else if c.reading {
		p.PaidOn = p.Day + days.Day(head%lags-1)
	}
	if placed {
		c.measure(&p.By)
		c.count(&p.Place)
		c.count(&p.DrawnAt)
	}
	if goods {
		c.goods(&p.Reward)
	}
	if bonuses {
		c.reward(present(&p.Bonuses))
	}
	if bought {
		c.count(&p.Cost.Points)
		c.count(&p.Cost.Cards)
		c.day(&p.Cost.Month)
	}
	if dated {
		c.day(&p.Lot)
		// The two are mostly the same, so their difference takes a byte.
		later := p.BonusLot - p.Lot
		if integer(c, &later); c.reading {
			p.BonusLot = p.Lot + later
		}
	}
	c.damaged = c.damaged || last.Day != 0 && p.Day <= last.Day || p.Day > days.MaxStored || (p.By == "") != (p.Place == 0)
}

func (s Step) nextPlace() int {
	if s.Place == 0 {
		return 0
	}
	return s.Place + 1
}

func (c *codec) paidMilestone(m *PaidMilestone) {
	c.measure(&m.Measure)
	c.count(&m.Days)
	c.flags(&m.Repeats)
	c.count(&m.Turn)
	c.day(&m.In)
	c.day(&m.Day)
	c.day(&m.Lot)
	c.reward(&m.Reward)
	c.damaged = c.damaged || m.Days == 0
}

func (c *codec) undone(field **Undone) {
	undone := present(field)
	c.day(&undone.Day)
	c.day(&undone.On)
	c.reward(&undone.Taken)
	c.payments(&undone.Paid)
}

// present returns an optional value that is being coded, and makes it if it is being read.
func present[T any](field **T) *T {
	if *field == nil {
		*field = new(T)
	}
	return *field
}

func (c *codec) reward(r *Reward) {
	// Points that were below zero leave room for a payment above the largest balance.
	integer(c, &r.Points)
	c.goods(r)
}

func (c *codec) goods(r *Reward) {
	c.count(&r.Freezes)
	c.count(&r.MakeUpCards)
	list(c, &r.Items, func(item *Item) {
		c.text(&item.Name)
		c.count(&item.Quantity)
	})
}

// measure codes a measure by its place in measures, from 1, and none as 0.
func (c *codec) measure(value *Measure) {
	place := slices.Index(measures, *value) + 1
	c.count(&place)
	if c.damaged = c.damaged || place > len(measures); c.reading && !c.damaged && place > 0 {
		*value = measures[place-1]
	} else if c.reading {
		*value = ""
	}
}
