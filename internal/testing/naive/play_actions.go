package naive

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
)

// Groups are those that users join.
var Groups = []string{"north", "{s}:outh"}

// act has a user do something, which may take a few calls.
func (g *game) act(user *User) {
	action := Action{UserID: user.ID}
	action.Mutation = pick(g,
		CheckIn, CheckIn, CheckIn, CheckIn, CheckIn, CheckIn, CheckIn, CheckIn, MakeUp, MakeUp, RepairStreak, UndoDay, ExcuseUser,
		Claim, Claim, BuyFreeze, AdjustBalance, AdjustBalance, UpdateUser, UpdateUser, UpdateUser, pick(g, Import, Import, EraseUser, ImportStreaks))
	switch action.Mutation {
	case CheckIn:
		action.At, action.Amount = g.at(user), g.amount()
	case MakeUp:
		action.Date, action.Free = g.dayNear(user), g.oneIn(4)
		action.MaxPrice = g.maxPrice()
	case RepairStreak:
		action.MaxPrice, action.From = g.maxPrice(), pick(g, nil, nil, nil, new(g.dayNear(user)))
		if dates, _ := user.repairDays(); g.drawn && len(dates) > 1 {
			// A balance shows only the sum of several days' draws.
			return
		}
	case UndoDay:
		g.undoDays(user)
		return
	case ExcuseUser:
		action.Excuse = g.excuse(user.today)
	case Claim:
		action.Gift, action.MaxPrice = pick(g, Chest, Spin, Wheel, Wheel), pick(g, nil, nil, new(4), new(12))
	case BuyFreeze:
		action.MaxPrice = pick(g, nil, nil, new(4), new(5))
	case AdjustBalance:
		action.Points, action.Freezes, action.Cards = pick(g, 0, 20, -3, -50), pick(g, 0, 1, 1, 2, -1), pick(g, 0, 0, 0, 0, 1, -1)
		action.Note = pick(g, nil, new("Sorry, 小明 <&>"))
		action = g.file(user, action)
	case UpdateUser:
		action.Profile = g.profile(user)
	case EraseUser:
		g.settle(user)
	case Import:
		g.settle(user)
		action.Days = g.log(user)
	case ImportStreaks:
		// Only a new user takes an opening balance.
		g.settle(user)
		g.play(user, Action{Mutation: EraseUser, UserID: user.ID})
		action.Date, action.Streak, action.Points = user.today-pick[days.Day](g, 0, 1, 1, 2, 5), pick(g, 1, 3, 70), pick(g, 0, 30)
		action.Longest, action.Total = action.Streak+pick(g, 0, 2), action.Streak+pick(g, 2, 9)
	}
	g.play(user, action)
}

func (g *game) play(user *User, action Action) {
	g.note(action)
	got := g.subject.Do(action)
	g.shownPrize = got.Prize
	requireSame(g.t, user.do(action).plain(), got.plain(), "the answer")
}

// undoDays undoes a few days, mostly those that were paid, and may count some again.
func (g *game) undoDays(user *User) {
	dates := append(slices.Sorted(maps.Keys(user.payments)), user.today, g.dayNear(user), user.today-37)
	for range pick(g, 1, 1, 2, 4) {
		day := pick(g, dates...)
		g.play(user, Action{Mutation: UndoDay, UserID: user.ID, Date: day, KeepReward: g.oneIn(4)})
		if g.oneIn(3) {
			g.play(user, Action{Mutation: MakeUp, UserID: user.ID, Date: day, Free: !g.oneIn(4)})
		}
	}
}

// maxPrice is left out where rewards are drawn, since a draw can decide whether it is met.
func (g *game) maxPrice() *int {
	if g.drawn {
		return nil
	}
	return pick(g, nil, new(0), new(4), new(4), new(14))
}

// settle makes the subject write the user. An import or an erasure takes a record
// as it was last written, so its result would otherwise depend on the sweeper.
func (g *game) settle(user *User) {
	g.play(user, Action{Mutation: UpdateUser, UserID: user.ID, Profile: checkin.Profile{DisplayName: new(fmt.Sprint("step ", len(g.story)))}})
}

func (g *game) dayNear(user *User) days.Day {
	return user.today + pick[days.Day](g, -1, -1, -1, -2, -2, -3, -4, -5, -8, -30, 0, 1)
}

// at is often on the very edge of a day.
func (g *game) at(user *User) *time.Time {
	if !g.oneIn(3) {
		return nil
	}
	back := pick(g, 0, time.Millisecond, time.Millisecond, 5*time.Hour, 24*time.Hour, 30*time.Hour, 50*time.Hour, 100*time.Hour, 165*time.Hour)
	return new(pick(g, user.dayStart, user.dayStart, g.Now).Add(-back))
}

func (g *game) amount() *int {
	if g.Program.DailyGoal == nil {
		return nil
	}
	return pick(g, nil, new(2), new(3), new(5), new(40))
}

func (g *game) excuse(today days.Day) Excuse {
	from := today + pick[days.Day](g, -9, -4, -3, -2, -1, -1, 0, 1, 3)
	return Excuse{Range: days.Range{From: from, To: from + pick[days.Day](g, 0, 0, 1, 2, 6)}, Excused: !g.oneIn(4)}
}

func (g *game) profile(user *User) (profile checkin.Profile) {
	switch roll := g.random.IntN(10); {
	case roll == 0:
		profile.Hidden, profile.Locked = new(!user.Hidden), new(g.oneIn(2))
	case roll < 3:
		profile.Group = new(pick(g, "", pick(g, Groups...), pick(g, Groups...)))
	case roll < 5 && len(g.Program.Tags) > 0:
		profile.AddTags = []string{pick(g, g.Program.Tags...)}
	case roll < 6 && len(g.Program.Tags) > 0:
		profile.RemoveTags = []string{pick(g, g.Program.Tags...)}
	default:
		dateLine := []string{"", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Pacific/Kiritimati", "Etc/GMT+12"}
		profile.TimeZone = new(pick(g, slices.Concat(dateLine, dateLine, Zones)...))
	}
	return profile
}

// log returns past days to import, of which at least one is a check-in.
func (g *game) log(user *User) map[days.Day]checkin.DayState {
	dates := map[days.Day]checkin.DayState{}
	for range g.random.IntN(6) {
		dates[user.today-1-days.Day(g.random.IntN(10))] = pick(g, checkedIn, checkedIn, madeUp, frozen, excused)
	}
	dates[user.today-pick[days.Day](g, 11, 11, 16)] = checkedIn
	if g.oneIn(4) {
		dates[user.today] = checkedIn
	}
	return dates
}
