package checkin_test

import (
	"encoding/hex"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

// Redis and backups hold records that every later release must read, so
// no line of testdata/record-v*.txt ever changes: a new field takes a new line.
var goldenRecords = map[string]checkin.Record{
	"new": {},
	"plain": {
		Attendance: checkin.Attendance{CheckedIn: days.Of(date("05-01"), date("05-02"), date("05-10"))},
		WrittenAt:  instant("05-10 08:00"), LastCheckInAt: instant("05-10 08:00"), ExpiresAt: instant("05-12"),
		KnownFrom: date("05-11"), SettledTo: date("05-09"), Arrivals: []checkin.Arrival{{Day: date("05-10"), After: 8 * time.Hour}},
	},
	"full": {
		Attendance: checkin.Attendance{
			CheckedIn: days.Of(date("2025-12-31"), date("05-10")),
			MadeUp:    days.Of(date("05-08")), Frozen: days.Of(date("05-09")),
		},
		KnownFrom: date("05-11"), FirstDayUnknown: true, ImportedPoints: -1, DisplayName: "Zoë", Hidden: true, OwnZone: "Asia/Tokyo",
		ZoneChange: days.ZoneChange{Day: date("05-10"), From: instant("05-10"), Until: instant("05-11")},
		WrittenAt:  instant("05-10 09:00").Add(time.Millisecond), LastCheckInAt: instant("05-10 08:00"),
		SettledTo: date("05-09"), ExpiresAt: instant("05-13 15:00"),
		Arrivals: []checkin.Arrival{{Day: date("05-10"), After: 8 * time.Hour}},
		Points:   40, PointsEarned: checkin.MaxBalance, Freezes: 2, MakeUpsUsed: 1, MakeUpMonth: date("05-01"),
		Claims: []checkin.Claim{
			{Gift: "chest", Day: date("05-31"), Until: instant("06-01")},
			{Gift: "spin", Day: date("05-10"), Hours: 20, Until: instant("05-10 11:00")},
		},
	},
	"erasing": {Attendance: checkin.Attendance{CheckedIn: days.Of(days.Min)}, KnownFrom: days.Min + 1, Erasing: true, WrittenAt: instant("1970-01-01")},
}

var goldenTaggedRecords = map[string]checkin.Record{
	"caught-up": {LogApplied: 1},
	"carried":   {DaysCarried: 1, CarriedTo: date("05-01")},
	"full": {
		Attendance: checkin.Attendance{CheckedIn: days.Of(date("05-01")), Excused: days.Of(date("05-02"), date("05-03"))},
		KnownFrom:  date("05-02"), LongestCarried: 120, DaysCarried: 300, Excuses: days.Of(date("05-02"), date("06-01")),
		Amounts: []checkin.DayAmount{{Day: date("05-01"), Amount: checkin.MaxBalance}}, Undos: 2,
		Locked: true, Group: strings.Repeat("é", 64), TagIDs: []checkin.TagID{1, 300}, Skipped: days.Of(date("04-01")),
		LogApplied: 7, RemindAt: instant("05-04 20:00"), RemindedTo: date("05-01"), MakeUpCards: 1000,
	},
}

// goldenVersion3Records sets the fields that version 3 adds. The rest of a contestant has a test of its own.
func goldenVersion3Records() map[string]checkin.Record {
	coupon := checkin.Reward{Points: 50, Freezes: 1, MakeUpCards: 2, Items: []checkin.Item{{Name: "coupon", Quantity: 1}}}
	may, june := date("05-31"), date("06-30")
	step := func(place, points int, lot days.Day) checkin.Step {
		return checkin.Step{By: checkin.MeasureStreak, Place: place, Reward: checkin.Reward{Points: points}, Lot: lot}
	}
	paid := checkin.Payments{
		Days: []checkin.Payment{
			{Day: date("04-30"), PaidOn: date("04-30"), Step: step(1, 5, 0)},
			{Day: date("05-01"), PaidOn: date("05-01"), Step: step(2, 5, may), BonusLot: may},
			{Day: date("05-02"), PaidOn: date("05-01"), Step: step(3, 500, may), BonusLot: may},
			{Day: date("05-03"), PaidOn: date("05-09"), Cost: checkin.Cost{Points: 30, Month: date("05-01")}},
			{Day: date("05-04"), PaidOn: date("05-05"), Cost: checkin.Cost{Cards: 1}},
			{
				Day: date("05-06"), PaidOn: date("05-06"), Bonuses: &coupon, BonusLot: june,
				Step: checkin.Step{By: checkin.MeasureStreak, Place: 5, DrawnAt: 1, Reward: coupon, Lot: may},
			},
		},
		Milestones: []checkin.PaidMilestone{{
			Milestone: checkin.Milestone{Measure: checkin.MeasureWeekDays, Days: 3, Repeats: true, Reward: coupon},
			Turn:      1, In: date("05-03"), Day: date("05-09"), Lot: june,
		}},
	}
	return map[string]checkin.Record{
		"paid": {Paid: paid, KnownFrom: date("04-01")},
		"undone": {Undone: &checkin.Undone{
			Day: date("05-05"), On: date("05-09"), Taken: coupon, Paid: paid,
			Lots: []checkin.Lot{{LastDay: may, Points: 50}}, Expired: []checkin.Lot{{LastDay: date("04-30"), Points: 5}},
		}},
		"judged": {
			Spared: days.Of(date("05-02")), Goals: []checkin.DayAmount{{Day: date("05-09"), Amount: 20}},
			PaidSkips: days.Of(date("05-06")), FreeSkipOn: date("05-04"), MovedAt: instant("05-09 08:00"),
			Arrivals:     []checkin.Arrival{{Day: date("05-08"), After: time.Hour}, {Day: date("05-09"), After: 9 * time.Hour, Unranked: true}},
			FormerGroups: []checkin.FormerGroup{{Group: "owls", LeftOn: date("05-04")}},
		},
		"shopper": {
			Points: 70, Lots: []checkin.Lot{{LastDay: may, Points: 30}, {LastDay: june, Points: 40}},
			Expired: []checkin.Lot{{LastDay: date("04-30"), Points: 9}}, Purchases: 3, Began: instant("04-02 10:00"),
		},
		"in-debt": {Points: -10, Suspended: true, ImportedPoints: 400, References: []string{"one", "\x00\xff"}},
		"placed":  {Contests: []checkin.Contestant{{Contest: 1, Entries: []checkin.ContestEntry{{Period: date("06-01"), Placed: true}}}}},
	}
}

func goldenBytes(t testing.TB, version int) map[string][]byte {
	text, err := os.ReadFile(fmt.Sprintf("testdata/record-v%d.txt", version))
	require.NoError(t, err)
	golden := map[string][]byte{}
	for line := range strings.Lines(string(text)) {
		fields := strings.Fields(line)
		golden[fields[0]], err = hex.DecodeString(fields[1])
		require.NoError(t, err)
	}
	return golden
}

func TestRecordVersion1(t *testing.T) { testGolden(t, 1, goldenRecords) }
func TestRecordVersion2(t *testing.T) { testGolden(t, 2, goldenTaggedRecords) }
func TestRecordVersion3(t *testing.T) { testGolden(t, 3, goldenVersion3Records()) }

func TestTheSamplesOfThisVersionAreWrittenAsTheyWereRead(t *testing.T) {
	for name, data := range goldenBytes(t, 3) {
		record, _, err := checkin.DecodeRecord(data)
		require.NoError(t, err, name)
		assert.Equal(t, data, record.Encode(), name)
	}
}

// A tag holds some field, so one with no sample leaves a field that no sample sets.
func TestEveryStoredFieldHasASample(t *testing.T) {
	sampled := map[string]bool{}
	for version := 1; version <= 3; version++ {
		for name, data := range goldenBytes(t, version) {
			record, _, err := checkin.DecodeRecord(data)
			require.NoError(t, err, name)
			noteFields(reflect.ValueOf(record), sampled)
		}
	}
	// A payment is remembered once it is drawn, and without the condition that it met.
	sampled["Reward.PointsUpTo"], sampled["Milestone.Tag"] = true, true
	for field, set := range sampled {
		assert.True(t, set, "no line of testdata/record-v*.txt sets %s", field)
	}
}

// noteFields lists each field of the package's types that a value holds, and whether any of them is set.
func noteFields(value reflect.Value, set map[string]bool) {
	switch value = reflect.Indirect(value); {
	case value.Kind() == reflect.Slice:
		for i := range value.Len() {
			noteFields(value.Index(i), set)
		}
	case value.Kind() == reflect.Struct && value.Type().PkgPath() == reflect.TypeFor[checkin.Record]().PkgPath():
		for field, inner := range value.Fields() {
			name := value.Type().Name() + "." + field.Name
			set[name] = set[name] || !inner.IsZero()
			noteFields(inner, set)
		}
	}
}

func testGolden(t *testing.T, version int, records map[string]checkin.Record) {
	golden := goldenBytes(t, version)
	for name, record := range records {
		t.Run(name, func(t *testing.T) {
			decoded, rest, err := checkin.DecodeRecord(append(golden[name], "rest"...))
			require.NoError(t, err)
			assert.Equal(t, record, decoded)
			assert.Equal(t, "rest", string(rest))

			rewritten, _, err := checkin.DecodeRecord(decoded.Encode())
			require.NoError(t, err)
			assert.Equal(t, decoded, rewritten)

			for size := range golden[name] {
				_, _, err := checkin.DecodeRecord(golden[name][:size])
				require.ErrorContains(t, err, "damaged", "cut to %d bytes", size)
			}
		})
	}
}
