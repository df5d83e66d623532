package naive

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"daymark/checkin"
	"daymark/checkin/days"
)

// goods has points, freezes, cards and items by name. Any can be below zero.
type goods map[string]int

const (
	pointsKey  = " points"
	freezesKey = " freezes"
	cardsKey   = " cards"
)

func goodsOf(reward *checkin.Reward) goods {
	if reward == nil {
		return goods{}
	}
	a := goods{pointsKey: reward.Points, freezesKey: reward.Freezes, cardsKey: reward.MakeUpCards}
	for _, item := range reward.Items {
		a[item.Name] += item.Quantity
	}
	return a
}

// plus returns a and so many times other.
func (a goods) plus(times int, other goods) goods {
	sum := goods{}
	maps.Copy(sum, a)
	for name, amount := range other {
		sum[name] += times * amount
	}
	return sum
}

func (a goods) aboveZero() goods {
	above := maps.Clone(a)
	maps.DeleteFunc(above, func(_ string, amount int) bool { return amount <= 0 })
	return above
}

func (a goods) reward() *checkin.Reward {
	reward := checkin.Reward{Points: a[pointsKey], Freezes: a[freezesKey], MakeUpCards: a[cardsKey], Items: []checkin.Item{}}
	for _, name := range slices.Sorted(maps.Keys(a)) {
		if name[0] != ' ' && a[name] != 0 {
			reward.Items = append(reward.Items, checkin.Item{Name: name, Quantity: a[name]})
		}
	}
	return orNil(reward)
}

// memory is what the user's recent days were paid.
type memory struct {
	payments       map[days.Day]payment
	milestonesPaid []paidMilestone
}

type payment struct {
	on days.Day
	step
	bonuses  goods
	bonusLot days.Day
	// A make-up took a card, or else points and one of a month's quota.
	card   bool
	price  int
	bought days.Day
}

type step struct {
	by    checkin.Measure
	place int
	paid  goods
	lot   days.Day
}

// paidMilestone was paid for the turn-th time that the count which holds the day in reached it.
type paidMilestone struct {
	checkin.Milestone
	turn         int
	in, day, lot days.Day
	paid         goods
}

func (m memory) clone() memory { return memory{maps.Clone(m.payments), slices.Clone(m.milestonesPaid)} }

// undoing is the last change to the days, if it was an undo.
type undoing struct {
	day, on days.Day
	taken   goods
	// from has the lots that it found those points in, and those that it did not take.
	from purse
	memory
}

func (u *User) forget() {
	for day, p := range u.payments {
		if u.today-max(day, p.on) <= 35 {
			continue
		}
		if delete(u.payments, day); p.place > 0 || p.bonuses.reward() != nil {
			u.forgotten = max(u.forgotten, day)
		}
	}
	u.review(&bill{}, func(m *paidMilestone) bool {
		if u.today-m.day > 35 {
			u.forgotten = max(u.forgotten, m.day)
		}
		return u.today-m.day <= 35
	})
	if u.lastUndo != nil && u.today-u.lastUndo.on > 35 {
		u.lastUndo = nil
	}
}

func (u *User) knows(day days.Day) bool {
	_, remembered := u.payments[day]
	return remembered || day > u.forgotten
}

// edit changes what is remembered of a day.
func (u *User) edit(day days.Day, change func(*payment)) {
	p, remembered := u.payments[day]
	if !remembered {
		p.on = u.world.Today()
	}
	change(&p)
	u.payments[day] = p
}

// bill is all that one call pays and takes, in order.
type bill struct {
	entries    []entry
	milestones []checkin.Milestone
	bonuses    []checkin.Bonus
	// luck is how many more points a draw can add, to the entry lucky.
	luck, lucky int
	occasion    string
	// back has the points that an undo took, if the call counts its day again.
	back purse
}

type entry struct {
	goods
	lot      days.Day
	remember func(goods, days.Day)
}

func (b *bill) add(a goods, lot days.Day, remember func(goods, days.Day)) {
	b.entries = append(b.entries, entry{a, lot, remember})
}

func (b *bill) net() goods {
	net := goods{}
	for _, entry := range b.entries {
		net = net.plus(1, entry.goods)
	}
	return net
}

// lotAfter returns an entry's lot once it is paid. Points that it gains may be those
// that another loses, and they get no younger by that.
func (b *bill) lotAfter(gainer entry) days.Day {
	lot := gainer.lot
	for _, loser := range b.entries {
		if gainer.goods[pointsKey] > 0 && loser.goods[pointsKey] < 0 {
			lot = min(lot, loser.lot)
		}
	}
	return lot
}

// settle pays and takes the net of a bill.
func (u *User) settle(b bill, takes bool) *checkin.Reward {
	if b.luck > 0 && !u.imagined {
		drawn := u.draw(due{occasion: b.occasion, most: b.luck}, func() int { return u.world.shownPoints(u) - u.points - b.net()[pointsKey] })
		b.entries[b.lucky].goods[pointsKey] += drawn
	}
	done, gains, losses := goods{}, b.net().aboveZero(), goods{}.plus(-1, b.net()).aboveZero()
	if takes {
		for _, entry := range b.entries {
			points := min(losses[pointsKey], max(0, -entry.goods[pointsKey]))
			losses[pointsKey] -= points
			done = done.plus(1, goodsOf(u.takeBack(entry.lot, due{least: points, most: points})))
		}
		done = done.plus(1, goodsOf(u.takeBack(noLastDay, dueOf(losses))))
	}
	u.putBack(b.back)
	paid := goodsOf(u.pay(dueOf(gains)))
	dropped := gains.plus(-1, paid)
	for _, entry := range slices.Backward(b.entries) {
		lot := b.lotAfter(entry)
		for name, amount := range entry.aboveZero() {
			cut := min(amount, dropped[name])
			entry.goods[name] -= cut
			dropped[name] -= cut
		}
		if entry.remember != nil {
			entry.remember(entry.goods, lot)
		}
	}
	return done.plus(1, paid).reward()
}

func dueOf(a goods) (owed due) {
	if reward := a.reward(); reward != nil {
		owed.add("", *reward)
	}
	return owed
}

// count gives days a state that counts, and returns what that pays.
func (u *User) count(dates []days.Day, state checkin.DayState, rests ...days.Day) bill {
	before, undo := u.imagine(), u.lastUndo
	for _, day := range rests {
		u.days[day], u.rested[day] = excused, true
	}
	for _, day := range dates {
		u.days[day] = state
	}
	freezes := 0
	if dates[0] < u.today {
		freezes = u.judgeAgain(before, dates[0])
	}
	b := u.earn(before, dates, freezes)
	if undo != nil && slices.Equal(dates, []days.Day{undo.day}) {
		u.memory = undo.clone()
		u.forget()
		if _, remembered := u.payments[undo.day]; remembered {
			u.edit(undo.day, (*payment).forgetCost)
		}
		b.entries, b.luck, b.back = []entry{{goods: goods{freezesKey: freezes}.plus(-1, undo.taken)}}, 0, undo.from
	}
	return b
}

func (p *payment) forgetCost() { p.card, p.price, p.bought = false, 0, 0 }

// earn compares the user with what they were before a call.
func (u *User) earn(before *User, counted []days.Day, freezes int) (b bill) {
	program := u.world.Program
	b.add(goods{freezesKey: freezes}, 0, nil)
	u.lastUndo = nil
	for _, day := range slices.Sorted(maps.Keys(u.payments)) {
		p, place := u.payments[day], u.run(day, -1)
		moved := u.counts(day) && (!before.counts(day) || place != before.run(day, -1))
		if moved && p.by == "STREAK" && program.CycleBy == "STREAK" && len(program.Cycle) > 0 {
			now := p.paid.plus(1, u.stepAt(day, place)).plus(-1, u.stepAt(day, p.place)).aboveZero()
			b.add(now.plus(-1, p.paid), p.lot, func(change goods, lot days.Day) {
				u.edit(day, func(moved *payment) { moved.place, moved.paid, moved.lot = place, p.paid.plus(1, change), lot })
			})
		}
	}
	for i, day := range counted {
		u.earnDay(&b, day, counted[i+1:])
	}
	u.joinMilestones(&b, before)
	u.reachMilestones(&b, before)
	return b
}

// earnDay is given the days that the same call counts after this one.
func (u *User) earnDay(b *bill, day days.Day, later []days.Day) {
	program := u.world.Program
	if p, remembered := u.payments[day]; p.place > 0 || p.bonuses.reward() != nil {
		u.edit(day, (*payment).forgetCost)
		return
	} else if remembered || !u.knows(day) {
		u.payments[day] = payment{on: u.world.Today()}
	}
	if u.days[day] == madeUp && !program.MakeUp.PaysCycle {
		return
	}
	var paid goods
	if len(program.Cycle) > 0 {
		place := u.placeOf(day, later)
		paid = u.stepAt(day, place)
		b.add(paid, u.world.lastDay(), func(a goods, lot days.Day) {
			u.edit(day, func(p *payment) { p.step = step{program.CycleBy, place, a, lot} })
		})
	}
	bonuses := goods{}
	for i, bonus := range program.Bonuses {
		if !u.meets(bonus, day) {
			continue
		}
		b.bonuses = append(b.bonuses, bonus)
		bonuses = bonuses.plus(1, u.forDay(day, bonus.Reward)).plus(1, goods{pointsKey: paid[pointsKey] * bonus.Percent / 100})
		if bonus.Reward != nil && bonus.Reward.PointsUpTo != nil {
			b.luck, b.lucky = mostOf(*bonus.Reward)-bonus.Reward.Points, len(b.entries)
			b.occasion = fmt.Sprint(day, " bonus ", i, bonus.Reward.Points, b.luck)
		}
	}
	if bonuses.reward() != nil {
		b.add(bonuses, u.world.lastDay(), func(a goods, lot days.Day) {
			if a.reward() != nil {
				u.edit(day, func(p *payment) { p.bonuses, p.bonusLot = a, lot })
			}
		})
	}
}

func (u *User) forDay(day days.Day, reward *checkin.Reward) goods {
	a := goodsOf(reward)
	if u.days[day] == madeUp {
		delete(a, cardsKey)
	}
	return a
}

// placeOf returns a counted day's place in the cycle's measure, as if the later days were not counted yet.
func (u *User) placeOf(day days.Day, later []days.Day) int {
	by := u.world.Program.CycleBy
	if by == "STREAK" {
		return u.run(day, -1)
	}
	period := u.countAt(by, day)
	return period.count - len(slices.DeleteFunc(slices.Clone(later), func(other days.Day) bool { return !period.Contains(other) }))
}

// cycleStep returns the step, from 1, of a place.
func (w *World) cycleStep(place int) (step int) {
	for range place {
		if step < len(w.Program.Cycle) {
			step++
		} else if !w.Program.CycleHolds {
			step = 1
		}
	}
	return step
}

func (u *User) stepAt(day days.Day, place int) goods {
	reward := &u.world.Program.Cycle[u.world.cycleStep(place)-1]
	if u.world.Program.CycleBy != "STREAK" && !u.world.paysACardADay() {
		return goodsOf(reward)
	}
	return u.forDay(day, reward)
}

// paysACardADay looks at as many places as the cycle has steps, after its first round.
func (w *World) paysACardADay() bool {
	steps, cards := len(w.Program.Cycle), 0
	for place := steps + 1; place <= 2*steps; place++ {
		cards += w.Program.Cycle[w.cycleStep(place)-1].MakeUpCards
	}
	return cards >= steps
}

// takeDay bills what a day that is no longer counted was paid.
func (u *User) takeDay(b *bill, day days.Day) {
	p, remembered := u.payments[day]
	if !remembered {
		return
	}
	b.add(goods{}.plus(-1, p.bonuses), p.bonusLot, nil)
	last := day
	if cmp.Or(p.by, "STREAK") != "STREAK" {
		for _, other := range slices.Sorted(maps.Keys(u.payments)) {
			if q := u.payments[other]; q.by == p.by && q.place > u.payments[last].place && u.counts(other) && u.countAt(p.by, day).Contains(other) {
				last = other
			}
		}
	}
	b.add(goods{}.plus(-1, u.payments[last].paid), u.payments[last].lot, nil)
	u.edit(last, func(q *payment) { q.step = p.step })
	delete(u.payments, day)
}
