package checkin

import (
	"strconv"
	"strings"
)

// MaxPlaces is how many places a final table keeps.
const MaxPlaces = 1000

// Contest is a race that starts afresh each period, closes at one instant, pays its
// prizes once, and keeps its results. These are its settings; a Race is one that runs.
type Contest struct {
	Key   string        `json:"key"`
	Name  string        `json:"name"`
	Score ContestScore  `json:"score"`
	Every ContestPeriod `json:"every"`
	Among ContestScope  `json:"among"`
	Terms
}

// Terms are the settings that a period is closed by.
type Terms struct {
	GraceHours int            `json:"graceHours,omitempty"`
	Prizes     []ContestPrize `json:"prizes,omitempty"`
	League     *League        `json:"league,omitempty"`
}

// ContestScore is what a contest adds up.
type ContestScore string

// The scores.
const (
	ScoreDays   ContestScore = "DAYS"
	ScoreAmount ContestScore = "AMOUNT"
	ScorePoints ContestScore = "POINTS"
)

// ContestPeriod is how often a contest starts afresh.
type ContestPeriod string

// The periods. All but a campaign are spelled as their days.Unit is.
const (
	EveryDay      ContestPeriod = "DAY"
	EveryWeek     ContestPeriod = "WEEK"
	EveryMonth    ContestPeriod = "MONTH"
	EveryCampaign ContestPeriod = "CAMPAIGN"
)

// ContestScope says who shares a table.
type ContestScope string

// The scopes.
const (
	AmongEveryone ContestScope = "EVERYONE"
	AmongGroup    ContestScope = "GROUP"
	AmongLeague   ContestScope = "LEAGUE"
)

// ContestPrize is paid for the places up to ToRank that no earlier prize covers.
type ContestPrize struct {
	ToRank int     `json:"toRank"`
	Tier   *string `json:"tier,omitempty"`
	Reward Reward  `json:"reward"`
}

// League seats the users of each tier in cohorts. A record knows a tier by its place in Tiers.
type League struct {
	Tiers   []string `json:"tiers"`
	Size    int      `json:"size"`
	Promote int      `json:"promote"`
	Demote  int      `json:"demote"`
}

// Table names one table of a period: a group's by the group, a cohort's as Cohort
// spells it, and that of a contest among everyone by the empty text.
type Table string

// Cohort names a tier's cohort. Tiers count from 0, and cohorts from 1.
func Cohort(tier, number int) Table { return Table(strconv.Itoa(tier) + "." + strconv.Itoa(number)) }

// Cohort is the reverse of the function of that name.
func (t Table) Cohort() (tier, number int) {
	first, second, _ := strings.Cut(string(t), ".")
	tier, _ = strconv.Atoi(first)
	number, _ = strconv.Atoi(second)
	return tier, number
}

// Describe returns the group or the tier that a table is of.
func (c *Contest) Describe(table Table) (group, tier *string) {
	switch c.Among {
	case AmongGroup:
		return new(string(table)), nil
	case AmongLeague:
		number, _ := table.Cohort()
		return nil, c.tierName(number)
	default:
		return nil, nil
	}
}

// tierName is nil outside a league. A backup can hold a record whose tier was added
// after the program was read, and that reads as the top one.
func (c *Contest) tierName(tier int) *string {
	if c.League == nil {
		return nil
	}
	return &c.League.Tiers[min(max(tier, 0), len(c.League.Tiers)-1)]
}
