package checkin_test

import (
	"encoding/hex"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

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

func TestANewerRecordIsRefused(t *testing.T) {
	data := goldenBytes(t, 1)["plain"]
	data[0] = 4
	_, _, err := checkin.DecodeRecord(data)
	assert.ErrorContains(t, err, "has version 4, and this release reads up to 3")
}

func TestARecordThatNoRuleCouldWriteIsRefused(t *testing.T) {
	for name, record := range map[string]checkin.Record{
		"points":  {Points: -checkin.MaxBalance - 1},
		"freezes": {Freezes: 366},
		"cards":   {MakeUpCards: 1001},
		"amount":  {Amounts: []checkin.DayAmount{{Amount: -1}}},
		"day":     {SettledTo: 1 << 30},
		"instant": {WrittenAt: instant("9999-01-01")},
		"bitmap":  {Attendance: checkin.Attendance{Frozen: days.Of(0, 2*days.Max)}},
	} {
		_, _, err := checkin.DecodeRecord(record.Encode())
		assert.ErrorContains(t, err, "damaged", name)
	}
}

func TestAnyAttendanceSurvivesEncoding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		some := func() days.Set {
			return days.Of(rapid.SliceOf(rapid.Map(rapid.Int32Range(-32, 700), func(n int32) days.Day { return days.Day(n) })).Draw(t, "days")...)
		}
		record := checkin.Record{Attendance: checkin.Attendance{CheckedIn: some(), MadeUp: some(), Frozen: some(), Excused: some()}}
		decoded, _, err := checkin.DecodeRecord(record.Encode())
		require.NoError(t, err)
		require.Equal(t, record, decoded)
	})
}

func TestRecordsAtTheEndsOfTimeCanBeReadBack(t *testing.T) {
	for now, zone := range map[string]string{"1970-01-01": "Etc/GMT+12", "2199-12-31 23:59:59": "Pacific/Kiritimati"} {
		s := newStory(t, func(p *checkin.Program) {
			p.RestDaysPerWeek, p.RemindHours = 6, new(1)
			p.TimeZone, p.MaxFreezes, p.Gifts = zone, 365, []checkin.Gift{{Key: "box", Every: "MONTH"}}
		})
		s.at(now).adjust(0, 365)
		s.checkIn()
		s.claim("box")
		assert.Equal(t, 1, s.read().Streak(days.UnitDay).Current)
	}
}

func FuzzDecodeRecord(f *testing.F) {
	for version := 1; version <= 2; version++ {
		for _, data := range goldenBytes(f, version) {
			f.Add(data)
		}
	}
	program := checkin.NewProgram("test")
	f.Fuzz(func(t *testing.T, data []byte) {
		record, _, err := checkin.DecodeRecord(data)
		if err != nil {
			return
		}
		again, rest, err := checkin.DecodeRecord(record.Encode())
		require.NoError(t, err)
		require.Empty(t, rest)
		require.Equal(t, record.Encode(), again.Encode())

		// Whatever decodes must not hang or crash the rules.
		if user, err := checkin.NewUser("ann", record, &program, instant("05-20")); err == nil {
			user.CheckIn()
			require.Positive(t, user.Streak(days.UnitDay).Current)
		}
	})
}
