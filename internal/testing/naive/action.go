package naive

import (
	"cmp"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
)

// Mutation is the name of a mutation in the schema, or of a command.
type Mutation string

// The mutations that the model knows.
const (
	CheckIn       Mutation = "checkIn"
	MakeUp        Mutation = "makeUp"
	RepairStreak  Mutation = "repairStreak"
	UndoDay       Mutation = "undoDay"
	ExcuseUser    Mutation = "excuseUser"
	Claim         Mutation = "claim"
	BuyFreeze     Mutation = "buyFreeze"
	AdjustBalance Mutation = "adjustBalance"
	UpdateUser    Mutation = "updateUser"
	EraseUser     Mutation = "eraseUser"
	Import        Mutation = "import"
	ImportStreaks Mutation = "import-streaks"
)

// Action is a mutation with those of the arguments that it takes.
type Action struct {
	Mutation Mutation
	UserID   string

	At     *time.Time `json:",omitzero"`
	Amount *int       `json:",omitzero"`
	Date   days.Day   `json:",omitzero"`
	Free   bool       `json:",omitzero"`
	// MaxPrice and From are the terms of an offer.
	MaxPrice   *int      `json:",omitzero"`
	From       *days.Day `json:",omitzero"`
	KeepReward bool      `json:",omitzero"`
	Gift       string    `json:",omitzero"`
	Excuse     Excuse    `json:",omitzero"`

	Points, Freezes, Cards int             `json:",omitzero"`
	Note                   *string         `json:",omitzero"`
	Reference, Category    *string         `json:",omitzero"`
	Profile                checkin.Profile `json:",omitzero"`

	// Days are the rows of a log to import.
	Days map[days.Day]checkin.DayState `json:",omitzero"`
	// With Date and Points, these are a row of a streak table.
	Streak, Longest, Total int `json:",omitzero"`
}

// Terms returns those of a make-up or a repair.
func (a Action) Terms() checkin.MakeUpTerms {
	return checkin.MakeUpTerms{Free: a.Free, MaxPrice: a.MaxPrice, From: a.From}
}

// Excuse excuses a range of days, or withdraws the excuse.
type Excuse struct {
	days.Range
	Excused bool
}

// Answer is what the payloads of all mutations have between them.
type Answer struct {
	Status checkin.Status
	// Date is that of a check-in.
	Date       days.Day
	Reward     *checkin.Reward
	Milestones []checkin.Milestone
	Bonuses    []checkin.Bonus
	Prize      string
}

func (u *User) do(action Action) Answer {
	switch action.Mutation {
	case CheckIn:
		return u.checkIn(action.At, action.Amount)
	case MakeUp:
		return u.buy([]days.Day{action.Date}, nil, action.Terms())
	case RepairStreak:
		return u.repair(action.Terms())
	case UndoDay:
		return u.undo(action.Date, action.KeepReward)
	case Claim:
		return u.claim(action.Gift, action.MaxPrice)
	case BuyFreeze:
		return u.buyFreeze(action.MaxPrice)
	case AdjustBalance:
		return u.adjustUnder(action)
	case ExcuseUser:
		action.Excuse.note(u.excuses, u.today)
		u.excusePast(action.Excuse)
	case UpdateUser:
		u.update(action.Profile)
	case EraseUser:
		u.erase()
	case Import:
		u.importDays(action.Days)
	case ImportStreaks:
		u.importStreak(action)
	}
	return Answer{}
}

func (u *User) checkIn(at *time.Time, amount *int) Answer {
	day, instant := u.today, u.now
	if at != nil && u.dayAt(*at) != u.today {
		day, instant = u.dayAt(*at), *at
	}
	program := u.world.Program
	switch {
	case u.world.closed(day):
		return Answer{Status: "CLOSED", Date: day}
	case day < u.today-days.Day(program.LateDays), u.skipped[day]:
		return Answer{Status: "TOO_LATE", Date: day}
	case amount != nil:
		u.amounts[day] += *amount
	case program.DailyGoal != nil:
		u.amounts[day]++
	}
	if program.DailyGoal != nil && u.goals[day] == 0 {
		u.goals[day] = *program.DailyGoal
	}
	switch {
	case u.counts(day):
		return Answer{Status: "ALREADY_CHECKED_IN", Date: day}
	case program.DailyGoal != nil && u.amounts[day] < u.goals[day]:
		return Answer{Status: "PROGRESSED", Date: day}
	}

	owed := u.count([]days.Day{day}, checkedIn)
	if day == u.today && u.now.Sub(u.movedAt) >= 24*time.Hour {
		u.arrivals[day] = u.now.Sub(u.dayStart)
	}
	if u.lastAt == nil || instant.After(*u.lastAt) {
		u.lastAt = &instant
	}
	reward := u.settle(owed, true)
	u.report(checkin.Event{Type: "CHECKED_IN", Date: &day, Reward: reward})
	return Answer{Status: "CHECKED_IN", Date: day, Reward: reward, Milestones: owed.milestones, Bonuses: owed.bonuses}
}

func (u *User) undo(day days.Day, keepReward bool) Answer {
	switch {
	case !u.counts(day):
		return Answer{Status: "DAY_NOT_COUNTED"}
	case !keepReward && !u.knows(day):
		return Answer{Status: "PAYMENT_UNKNOWN"}
	}
	before, state := u.imagine(), u.days[day]
	delete(u.days, day)
	if day < u.today && u.isDayOff(day) {
		u.days[day] = excused
	}
	u.undone[day] = true
	delete(u.amounts, day)
	delete(u.goals, day)
	delete(u.arrivals, day)
	if state == checkedIn && !u.checkedInAfter(day) {
		// The time of the check-in before it was not kept.
		u.lastAt = nil
	}
	u.judgeAgain(before, day)
	var owed bill
	if keepReward {
		u.splitMilestones(nil, before, day)
	} else {
		u.takeDay(&owed, day)
		u.splitMilestones(&owed, before, day)
	}
	everPaid := u.world.everPaid || u.earned > 0
	reward := u.settle(owed, true)
	if u.lastUndo = nil; everPaid {
		u.lastUndo = &undoing{day, u.today, goodsOf(reward), before.less(u.purse), before.memory}
	}
	u.report(checkin.Event{Type: "DAY_UNDONE", Date: &day, Reward: reward})
	return Answer{Status: "UNDONE", Reward: reward}
}

func (u *User) buyFreeze(maxPrice *int) Answer {
	price := u.world.Program.FreezePrice
	switch {
	case u.world.closed(u.today):
		return Answer{Status: "CLOSED"}
	case price == nil:
		return Answer{Status: "NOT_FOR_SALE"}
	case maxPrice != nil && *maxPrice < *price:
		return Answer{Status: "OFFER_CHANGED"}
	}
	return u.adjust(checkin.Reward{Points: -*price, Freezes: 1}, "FREEZE_PURCHASE")
}

func (u *User) adjust(change checkin.Reward, reason checkin.BalanceReason) Answer {
	return u.change(change, checkin.Event{Reason: &reason})
}

// change makes a change of balance that is no reward, and completes its event.
func (u *User) change(change checkin.Reward, event checkin.Event) Answer {
	switch {
	case change.Points < 0 && u.points+change.Points < 0:
		return Answer{Status: "NOT_ENOUGH_POINTS"}
	case u.freezes+change.Freezes < 0, change.Freezes > 0 && u.freezes+change.Freezes > u.world.Program.MaxFreezes:
		return Answer{Status: "FREEZES_OUT_OF_RANGE"}
	case u.cards+change.MakeUpCards < 0:
		return Answer{Status: "NOT_ENOUGH_CARDS"}
	case orNil(change) != nil:
		kind := checkin.LedgerPurchase
		if *event.Reason == "ADJUSTMENT" {
			kind = checkin.LedgerAdjustment
		}
		u.book(kind, *cmp.Or(event.Category, new("")), change.Points)
		u.freezes += change.Freezes
		u.cards += change.MakeUpCards
		change.Items = []checkin.Item{}
		event.Type, event.Reward = "BALANCE_ADJUSTED", &change
		u.report(event)
	}
	return Answer{Status: "ADJUSTED"}
}

func (u *User) update(profile checkin.Profile) {
	if profile.TimeZone != nil && *profile.TimeZone != u.ownZone {
		u.move(*profile.TimeZone)
	}
	if profile.Hidden != nil {
		u.Hidden = *profile.Hidden
	}
	if profile.Locked != nil {
		u.Locked = *profile.Locked
	}
	if profile.Group != nil {
		u.join(*profile.Group)
	}
	for _, tag := range profile.AddTags {
		u.tags[tag] = true
	}
	for _, tag := range profile.RemoveTags {
		delete(u.tags, tag)
	}
}

func (u *User) erase() {
	u.book("ERASURE", "", -u.points)
	u.beginLife()
	u.erasures++
	u.events = append(u.events, checkin.Event{Type: "USER_ERASED", At: u.now, PointsAfter: new(0)})
}
