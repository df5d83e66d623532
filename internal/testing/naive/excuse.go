package naive

import (
	"maps"
	"slices"

	"daymark/checkin"
	"daymark/checkin/days"
)

// note enters an excuse in a set of days. A withdrawal spares those before today.
func (e Excuse) note(days map[days.Day]bool, today days.Day) {
	for day := e.From; day <= e.To; day++ {
		if e.Excused {
			days[day] = true
		} else if day >= today {
			delete(days, day)
		}
	}
}

func (w *World) excuseEveryone(excuse Excuse) {
	excuse.note(w.excuses, w.Today())
	for _, user := range w.Users {
		user.excusePast(excuse)
	}
}

func (u *User) excusePast(excuse Excuse) {
	before := u.imagine()
	var changed []days.Day
	for day := excuse.From; excuse.Excused && day <= excuse.To; day++ {
		u.refundMakeUp(day)
		if state := u.state(day); state == frozen || state == missed || u.rested[day] {
			changed = append(changed, day)
		}
	}
	if changed == nil {
		return
	}
	for _, day := range changed {
		u.days[day] = excused
	}
	reward := u.settle(u.earn(before, nil, u.judgeAgain(before, changed[0])), false)
	if reward != nil || u.streak() != before.streak() || u.longest() != before.longest() {
		u.report(checkin.Event{Type: "EXCUSED", Date: &changed[0], Reward: reward})
	}
}

// comingExcuses returns the user's own excuses from today on, in as few ranges as can be.
func (u *User) comingExcuses() []days.Range {
	ranges := []days.Range{}
	for _, day := range slices.Sorted(maps.Keys(u.excuses)) {
		switch {
		case day < u.today:
		case day > u.today && u.excuses[day-1]:
			ranges[len(ranges)-1].To = day
		default:
			ranges = append(ranges, days.Range{From: day, To: day})
		}
	}
	return ranges
}
