package checkin

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"daymark/internal/fault"
)

// DefaultProgram is the id of the program that always exists.
const DefaultProgram = "default"

// Program is one thing to check in to, with its rules. Redis and backups hold
// it as JSON.
type Program struct {
	ID           string      `json:"id"`
	Name         string      `json:"name"`
	TimeZone     string      `json:"timeZone"`
	DayStartHour int         `json:"dayStartHour"`
	Partitions   int         `json:"partitions"`
	Sample       bool        `json:"sample,omitempty"`
	Leaderboards []Ranking   `json:"leaderboards"`
	Cycle        []Reward    `json:"cycle,omitempty"`
	Milestones   []Milestone `json:"milestones,omitempty"`
	Gifts        []Gift      `json:"gifts,omitempty"`
	MakeUp       MakeUpRules `json:"makeUp"`
	MaxFreezes   int         `json:"maxFreezes"`
	FreezePrice  *int        `json:"freezePrice,omitempty"`
}

// MakeUpRules limit the make-ups that are not free.
type MakeUpRules struct {
	WindowDays int `json:"windowDays"`
	PerMonth   int `json:"perMonth"`
	Price      int `json:"price"`
}

// NewProgram returns a program with the default settings.
func NewProgram(id string) Program {
	return Program{ID: id, Name: id, TimeZone: "UTC", Partitions: 16, Leaderboards: slices.Clone(Rankings)}
}

// Timeline returns the days of a program that has passed Check.
func (p *Program) Timeline() Timeline {
	zone, err := LoadZone(p.TimeZone)
	if err != nil {
		panic(err)
	}
	return Timeline{zone: zone, startHour: p.DayStartHour}
}

// Ranks reports whether the leaderboard is on.
func (p *Program) Ranks(by Ranking) bool { return slices.Contains(p.Leaderboards, by) }

// FixedChange names a setting that differs in next and that users' stored days
// and keys depend on, or returns "".
func (p *Program) FixedChange(next *Program) string {
	switch {
	case p.TimeZone != next.TimeZone:
		return "timeZone"
	case p.DayStartHour != next.DayStartHour:
		return "dayStartHour"
	case p.Partitions != next.Partitions:
		return "partitions"
	default:
		return ""
	}
}

// The limits of a program's settings.
const (
	MaxPartitions = 256
	maxAmount     = 1_000_000_000
	maxFreezes    = 365
	maxCycle      = 366
	maxMilestones = 100
	maxGifts      = 50
	maxItems      = 20
	maxMilestone  = 36_600
	maxPerMonth   = 1000
)

var programID = regexp.MustCompile(`^[a-z0-9_-]{1,40}$`)

// CheckProgramID refuses a text that no program could have as its id.
func CheckProgramID(argument, id string) error {
	if !programID.MatchString(id) {
		return fault.Invalid(argument, "%.64q is not 1 to 40 of a-z, 0-9, - and _", id)
	}
	return nil
}

// Check refuses a program that breaks a limit, and names the field.
func (p *Program) Check() error {
	if _, err := LoadZone(p.TimeZone); err != nil {
		return fault.Invalid("timeZone", "%v", err)
	}
	return cmp.Or(
		CheckProgramID("id", p.ID),
		checkText("name", p.Name, 1, 100),
		fault.Between("dayStartHour", p.DayStartHour, 0, 23),
		fault.Between("partitions", p.Partitions, 1, MaxPartitions),
		fault.Between("makeUp.windowDays", p.MakeUp.WindowDays, 0, MaxRangeDays),
		fault.Between("makeUp.perMonth", p.MakeUp.PerMonth, 0, maxPerMonth),
		fault.Between("makeUp.price", p.MakeUp.Price, 0, maxAmount),
		fault.Between("maxFreezes", p.MaxFreezes, 0, maxFreezes),
		p.checkFreezePrice(),
		checkList("leaderboards", p.Leaderboards, len(Rankings), rankingChecker()),
		checkList("cycle", p.Cycle, maxCycle, p.checkReward),
		checkList("milestones", p.Milestones, maxMilestones, p.checkMilestone),
		checkList("gifts", p.Gifts, maxGifts, p.giftChecker()),
	)
}

func checkList[T any](field string, list []T, longest int, check func(string, T) error) error {
	if len(list) > longest {
		return fault.Invalid(field, "has %d entries, and the limit is %d", len(list), longest)
	}
	for i, entry := range list {
		if err := check(fmt.Sprintf("%s[%d]", field, i), entry); err != nil {
			return err
		}
	}
	return nil
}

func rankingChecker() func(string, Ranking) error {
	seen := map[Ranking]bool{}
	return func(field string, by Ranking) error {
		if !slices.Contains(Rankings, by) {
			return fault.Invalid(field, "%.64q is not a ranking", by)
		}
		if seen[by] {
			return fault.Invalid(field, "%s is listed twice", by)
		}
		seen[by] = true
		return nil
	}
}

func (p *Program) checkFreezePrice() error {
	if p.FreezePrice == nil {
		return nil
	}
	if p.MaxFreezes == 0 {
		return fault.Invalid("freezePrice", "freezes cannot be sold while maxFreezes is 0")
	}
	return fault.Between("freezePrice", *p.FreezePrice, 0, maxAmount)
}

func (p *Program) checkReward(field string, reward Reward) error {
	if reward.Freezes > 0 && p.MaxFreezes == 0 {
		return fault.Invalid(field+".freezes", "freezes cannot be paid while maxFreezes is 0")
	}
	return cmp.Or(
		fault.Between(field+".points", reward.Points, 0, maxAmount),
		fault.Between(field+".freezes", reward.Freezes, 0, maxFreezes),
		checkList(field+".items", reward.Items, maxItems, func(field string, item Item) error {
			return cmp.Or(
				checkText(field+".name", item.Name, 1, maxNameLength),
				fault.Between(field+".quantity", item.Quantity, 1, maxAmount),
			)
		}),
	)
}

func (p *Program) checkMilestone(field string, milestone Milestone) error {
	if !slices.Contains(measures, milestone.Measure) {
		return fault.Invalid(field+".measure", "%.64q is not a measure", milestone.Measure)
	}
	return cmp.Or(
		fault.Between(field+".days", milestone.Days, 1, maxMilestone),
		p.checkReward(field+".reward", milestone.Reward),
	)
}

func (p *Program) giftChecker() func(string, Gift) error {
	seen := map[string]bool{}
	return func(field string, gift Gift) error {
		if seen[gift.Key] {
			return fault.Invalid(field+".key", "%.64q is the key of an earlier gift", gift.Key)
		}
		seen[gift.Key] = true
		if !gift.Every.known() {
			return fault.Invalid(field+".every", "%.64q is not an interval", gift.Every)
		}
		return cmp.Or(checkText(field+".key", gift.Key, 1, maxNameLength), p.checkReward(field+".reward", gift.Reward))
	}
}
