package checkin

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"daymark/checkin/days"
	"daymark/checkin/fault"
)

// The limits of a program's settings.
const (
	MaxPartitions    = 256
	MaxHistoryLength = 1000
	MaxTags          = 200
	maxAmount        = 1_000_000_000
	maxFreezes       = 365
	maxCards         = 1000
	maxCycle         = 366
	maxMilestones    = 100
	maxBonuses       = 100
	maxGifts         = 50
	maxItems         = 20
	maxMilestone     = 36_600
	maxPerMonth      = 1000
	maxPercent       = 10_000
	maxRestDays      = days.PerWeek - 1
	maxLateDays      = 7
	maxRemindHours   = 12
	longestMonth     = 31
)

var programID = regexp.MustCompile(`^[a-z0-9_-]{1,40}$`)

// CheckProgramID refuses a text that no program could have as its id.
func CheckProgramID(argument, id string) error {
	if !programID.MatchString(id) {
		return fault.Invalid(argument, "%.64q is not 1 to 40 of a-z, 0-9, - and _", id)
	}
	return nil
}

// Check refuses a program that breaks a limit or can never work, and names the field.
func (p *Program) Check() error {
	if _, err := days.LoadZone(p.TimeZone); err != nil {
		return fault.UnknownZone.At("timeZone", "%v", err)
	}
	return cmp.Or(
		CheckProgramID("id", p.ID),
		checkText("name", p.Name, 1, 100),
		fault.Between("dayStartHour", p.DayStartHour, 0, 23),
		fault.Between("partitions", p.Partitions, 1, MaxPartitions),
		fault.Between("makeUp.windowDays", p.MakeUp.WindowDays, 0, days.MaxRangeDays),
		fault.Between("makeUp.perMonth", p.MakeUp.PerMonth, 0, maxPerMonth),
		fault.Between("makeUp.price", p.MakeUp.Price, 0, maxAmount),
		fault.Between("maxFreezes", p.MaxFreezes, 0, maxFreezes),
		p.checkFreezePrice(),
		p.checkRestDays(),
		checkOptional("dailyGoal", p.DailyGoal, 1, MaxBalance),
		fault.Between("lateDays", p.LateDays, 0, maxLateDays),
		checkOptional("remindHours", p.RemindHours, 1, maxRemindHours),
		checkOrder("opensOn", p.OpensOn, "closesOn", p.ClosesOn),
		fault.Between("historyLength", p.HistoryLength, 0, MaxHistoryLength),
		checkSet("userMay", p.UserMay, len(userActions), oneOf(userActions, "an action")),
		checkSet("tags", p.Tags, MaxTags, checkName),
		checkSet("leaderboards", p.Leaderboards, len(Rankings), p.checkRanking),
		checkSet("groupLeaderboards", p.GroupLeaderboards, len(Rankings), p.checkRanking),
		p.checkRewards(),
		p.checkContests(),
	)
}

func (p *Program) checkFreezePrice() error {
	if p.FreezePrice != nil && p.MaxFreezes == 0 {
		return fault.Invalid("freezePrice", "freezes cannot be sold while maxFreezes is 0")
	}
	return checkOptional("freezePrice", p.FreezePrice, 0, maxAmount)
}

func (p *Program) checkRestDays() error {
	if len(p.RestDays) > 0 && p.RestDaysPerWeek > 0 {
		return fault.Invalid("restDays", "cannot be set together with restDaysPerWeek")
	}
	return cmp.Or(
		checkWeekday("weekStart", p.WeekStart),
		checkSet("restDays", p.RestDays, maxRestDays, checkWeekday),
		fault.Between("restDaysPerWeek", p.RestDaysPerWeek, 0, maxRestDays),
	)
}

func (p *Program) checkRanking(field string, by Ranking) error {
	if by == ByWeekAmount && p.DailyGoal == nil {
		return fault.Invalid(field, "%s needs a dailyGoal", by)
	}
	return oneOf(Rankings, "a ranking")(field, by)
}

func checkWeekday(field string, weekday days.Weekday) error {
	return fault.Between(field, int(weekday), int(days.Monday), int(days.Sunday))
}

func checkName(field, name string) error { return checkText(field, name, 1, maxNameLength) }

func checkOptional(field string, value *int, low, high int) error {
	if value == nil {
		return nil
	}
	return fault.Between(field, *value, low, high)
}

// checkOrder refuses a last day that comes before the first. Either may be left out.
func checkOrder(firstField string, first *days.Day, lastField string, last *days.Day) error {
	if first != nil && last != nil && *last < *first {
		return fault.Invalid(lastField, "%s is before %s, %s", last, firstField, first)
	}
	return nil
}

func oneOf[T ~string](known []T, kind string) func(string, T) error {
	return func(field string, value T) error {
		if !slices.Contains(known, value) {
			return fault.Invalid(field, "%.64q is not %s", value, kind)
		}
		return nil
	}
}

func checkList[T any](field string, list []T, longest int, check func(string, T) error) error {
	if len(list) > longest {
		return fault.TooMany.At(field, "has %d entries, and the limit is %d", len(list), longest)
	}
	for i, entry := range list {
		if err := check(fmt.Sprintf("%s[%d]", field, i), entry); err != nil {
			return err
		}
	}
	return nil
}

// checkSet is checkList for a list that may hold no entry twice.
func checkSet[T comparable](field string, list []T, longest int, check func(string, T) error) error {
	seen := map[T]bool{}
	return checkList(field, list, longest, func(field string, entry T) error {
		if seen[entry] {
			return fault.Repeated.At(field, "%v is listed twice", entry)
		}
		seen[entry] = true
		return check(field, entry)
	})
}
