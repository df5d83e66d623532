package checkin

import (
	"cmp"
	"slices"
	"sort"

	"daymark/checkin/days"
)

// rememberedDays is how long the record remembers a payment.
const rememberedDays = 35

// Payments is what a user's recent days were paid, as it was credited. Corrections
// start from here, never from what today's rules would have paid.
type Payments struct {
	// Days is sorted. A counted day from KnownFrom on that has no entry paid nothing.
	Days       []Payment
	Milestones []PaidMilestone
}

// Payment is what one check-in or make-up paid and cost, apart from milestones.
type Payment struct {
	Day days.Day
	// PaidOn is the program's date when it was credited.
	PaidOn days.Day
	Step
	Bonuses  *Reward
	BonusLot days.Day
	Cost     Cost
}

func (p Payment) paid() bool { return p.Place > 0 || p.Bonuses != nil }

// Step is a step of the cycle that was paid. One with no Place is none.
type Step struct {
	// Place is the count, of the measure By, that it was paid for.
	By    Measure
	Place int
	// DrawnAt is the place whose draw it keeps, if it has moved since.
	DrawnAt int
	Reward  Reward
	Lot     days.Day
}

// PaidMilestone is a milestone that was paid, with the reward as it was credited.
// It stands for as long as its count holds the milestone Turn times.
type PaidMilestone struct {
	Milestone
	Turn int
	// In is a day of the run, week or month that it was paid for.
	In days.Day
	// Day is the user's date when it was credited.
	Day days.Day
	Lot days.Day
}

func (p Payments) empty() bool { return len(p.Days) == 0 && len(p.Milestones) == 0 }

// clone returns payments that can be written to, with room for one more day.
func (p Payments) clone() Payments {
	if len(p.Days) > 0 {
		p.Days = append(make([]Payment, 0, len(p.Days)+1), p.Days...)
	}
	p.Milestones = slices.Clone(p.Milestones)
	return p
}

func (p Payments) find(day days.Day) (index int, found bool) {
	return sort.Find(len(p.Days), func(i int) int { return cmp.Compare(day, p.Days[i].Day) })
}

// remember returns day's entry among payments that have been cloned, and adds one
// if there is none. The pointer holds until the next is added.
func (u *User) remember(day days.Day) *Payment {
	i, found := u.Paid.find(day)
	if !found {
		u.Paid.Days = slices.Insert(u.Paid.Days, i, u.newPayment(day))
	}
	return &u.Paid.Days[i]
}

func (u *User) newPayment(day days.Day) Payment {
	lot := u.newLot()
	return Payment{Day: day, PaidOn: u.programDate(), Step: Step{Lot: lot}, BonusLot: lot}
}

// knowsPayment reports whether it is known what a counted day was paid.
func (u *User) knowsPayment(day days.Day) bool {
	_, found := u.Paid.find(day)
	return found || !u.forgot(day)
}

// forgot reports whether a day needs an entry to be known, even if it pays nothing.
func (u *User) forgot(day days.Day) bool {
	return u.KnownFrom != 0 && day < u.KnownFrom && u.mayHaveBeenPaid()
}

// mayHaveBeenPaid is false in a program that has never had a reward.
func (u *User) mayHaveBeenPaid() bool {
	return u.Program.paysForDays() || u.Program.HadRewards || u.PointsEarned > 0
}

func (p *Program) paysForDays() bool {
	return len(p.Cycle) > 0 || len(p.Bonuses) > 0 || len(p.Milestones) > 0
}

// forgetOldPayments keeps a record small however long its user stays.
func (u *User) forgetOldPayments() {
	oldest := u.Today - rememberedDays
	forgets := func(day, last days.Day, paid bool) bool {
		if last < oldest && paid {
			u.KnownFrom = max(u.KnownFrom, day+1)
		}
		return last < oldest
	}
	old := func(p Payment) bool { return forgets(p.Day, max(p.Day, p.PaidOn), p.paid()) }
	// The oldest day is mostly the only one to go, and that needs no copy.
	for len(u.Paid.Days) > 0 && old(u.Paid.Days[0]) {
		u.Paid.Days = u.Paid.Days[1:]
	}
	u.Paid.Days = without(u.Paid.Days, old)
	u.Paid.Milestones = without(u.Paid.Milestones, func(m PaidMilestone) bool { return forgets(m.Day, m.Day, true) })
	if u.Undone != nil && u.Undone.On < oldest {
		u.Undone = nil
	}
	u.forgetExpired()
}
