package layout

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"daymark/checkin"
	"daymark/checkin/days"
)

// LedgerName is the row of the ledger.
const LedgerName = "ledger"

// LedgerKey is a hash of all points that the partition's users have gained and lost.
// It has a field for each LedgerField. A filed month is all under its first day.
func (p Partition) LedgerKey() string { return string(p) + LedgerName }

// FiledKey is a hash of the fields that filing has added to those of a month's first day.
func (p Partition) FiledKey(first days.Day) string { return string(p) + "filed:" + DayField(first) }

// FilingsKey holds a number that rises whenever fields are filed.
func (p Partition) FilingsKey() string { return string(p) + "filings" }

// LedgerField is one side of one line of the ledger, on one day.
type LedgerField struct {
	Day      days.Day
	Kind     checkin.LedgerKind
	Category string
	Debit    bool
}

// OnFirstDay returns the same field on the first day of its month.
func (f LedgerField) OnFirstDay() LedgerField {
	f.Day = days.MonthOf(f.Day).From
	return f
}

// LedgerEntry returns the field that a movement adds to, and the number above 0 that it adds.
func LedgerEntry(m checkin.Movement) (field string, points int64) {
	return LedgerField{m.Day, m.Kind, m.Category, m.Points < 0}.String(), int64(max(m.Points, -m.Points))
}

// String gives the stored form, such as "20605 + ADJUSTMENT orders".
func (f LedgerField) String() string {
	side := " + "
	if f.Debit {
		side = " - "
	}
	return DayField(f.Day) + side + string(f.Kind) + " " + f.Category
}

// ParseLedgerField reads what String wrote.
func ParseLedgerField(text string) (LedgerField, error) {
	digits, rest, _ := strings.Cut(text, " ")
	side, rest, _ := strings.Cut(rest, " ")
	kind, category, _ := strings.Cut(rest, " ")
	day, err := strconv.ParseInt(digits, 10, 32)
	if err != nil || side != "+" && side != "-" || !slices.Contains(checkin.LedgerKinds, checkin.LedgerKind(kind)) {
		return LedgerField{}, fmt.Errorf("%q names no line", text)
	}
	return LedgerField{days.Day(day), checkin.LedgerKind(kind), category, side == "-"}, nil
}
