package checkin

import (
	"slices"

	"daymark/checkin/days"
)

// DefaultProgram is the id of the program that always exists.
const DefaultProgram = "default"

// Program is one thing to check in to, with its rules. Redis and backups hold it
// as JSON. Each field is a setting, which the schema knows by its JSON name, unless
// it is tagged as no setting.
//
// Slices and maps are replaced, never written to, so a plain copy can be edited.
type Program struct {
	ID           string      `json:"id" setting:"no"`
	Name         string      `json:"name"`
	TimeZone     string      `json:"timeZone"`
	DayStartHour int         `json:"dayStartHour"`
	Partitions   int         `json:"partitions"`
	Sample       bool        `json:"sample,omitempty" setting:"no"`
	Leaderboards []Ranking   `json:"leaderboards"`
	Cycle        []Reward    `json:"cycle,omitempty"`
	Milestones   []Milestone `json:"milestones,omitempty"`
	Gifts        []Gift      `json:"gifts,omitempty"`
	MakeUp       MakeUpRules `json:"makeUp"`
	MaxFreezes   int         `json:"maxFreezes"`
	FreezePrice  *int        `json:"freezePrice,omitempty"`

	Categories         []string `json:"categories,omitempty"`
	PointsExpireMonths *int     `json:"pointsExpireMonths,omitempty"`

	MembersOnly       bool           `json:"membersOnly,omitempty"`
	UserMay           []UserAction   `json:"userMay"`
	WeekStart         days.Weekday   `json:"weekStart,omitempty"`
	RestDays          []days.Weekday `json:"restDays,omitempty"`
	RestDaysPerWeek   int            `json:"restDaysPerWeek,omitempty"`
	DailyGoal         *int           `json:"dailyGoal,omitempty"`
	LateDays          int            `json:"lateDays,omitempty"`
	RemindHours       *int           `json:"remindHours,omitempty"`
	OpensOn           *days.Day      `json:"opensOn,omitempty"`
	ClosesOn          *days.Day      `json:"closesOn,omitempty"`
	CycleBy           Measure        `json:"cycleBy"`
	CycleHolds        bool           `json:"cycleHolds,omitempty"`
	Bonuses           []Bonus        `json:"bonuses,omitempty"`
	HistoryLength     int            `json:"historyLength,omitempty"`
	Tags              []string       `json:"tags,omitempty"`
	GroupLeaderboards []Ranking      `json:"groupLeaderboards,omitempty"`
	Contests          []Contest      `json:"contests,omitempty"`

	// PrepareSave and ExcuseEveryone keep the fields below. No caller sets them.

	// Excuses holds the dates that are excused for everyone.
	Excuses   days.Set         `json:"excused,omitzero" setting:"no"`
	TagIDs    map[string]TagID `json:"tagIds,omitempty" setting:"no"`
	LastTagID TagID            `json:"lastTagId,omitempty" setting:"no"`
	// DrawSecret fixes every draw and alias. It must appear in no answer or log.
	DrawSecret string `json:"drawSecret,omitempty" setting:"no"`
	// Schedules has one entry for each contest, which closing moves on.
	Schedules     []Schedule `json:"schedules,omitempty" setting:"no"`
	LastContestID ContestID  `json:"lastContestId,omitempty" setting:"no"`
	// RemovedContests lists those whose keys are yet to be freed.
	RemovedContests []ContestID `json:"removedContests,omitempty" setting:"no"`
	// HadRewards marks a program that paid for days once, and no longer does.
	HadRewards bool `json:"hadRewards,omitempty" setting:"no"`
	// Log holds the changes that some record may not have applied, oldest first.
	Log []LogEntry `json:"log,omitempty" setting:"no"`
	// LogEnd is the number of the last entry that Log ever had.
	LogEnd int `json:"logEnd,omitempty" setting:"no"`
}

// MakeUpRules say which days can be made up, at what cost, and what they pay.
type MakeUpRules struct {
	WindowDays  int  `json:"windowDays"`
	PerMonth    int  `json:"perMonth"`
	Price       int  `json:"price"`
	BeforeStart bool `json:"beforeStart,omitempty"`
	PaysCycle   bool `json:"paysCycle,omitempty"`
}

// NewProgram returns a program with the default settings.
func NewProgram(id string) Program {
	return Program{
		ID: id, Name: id, TimeZone: "UTC", Partitions: 16, Leaderboards: slices.Clone(DefaultRankings),
		UserMay: slices.Clone(defaultUserActions), CycleBy: MeasureStreak,
	}
}

// Timeline returns the days of a program that has passed Check.
func (p *Program) Timeline() days.Timeline {
	zone, err := days.LoadZone(p.TimeZone)
	if err != nil {
		panic(err)
	}
	return days.NewTimeline(zone, p.DayStartHour, days.ZoneChange{})
}

// Periods returns the program's days, weeks or months.
func (p *Program) Periods(unit days.Unit) days.Periods {
	return days.Periods{Unit: unit, WeekStart: p.WeekStart}
}

// Excused returns the dates that are excused for everyone.
func (p *Program) Excused() []days.Range { return p.Excuses.Ranges() }
