package checkin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"daymark/checkin"
	"daymark/checkin/days"
)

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
	for version := 1; version <= 3; version++ {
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
		if user, err := checkin.NewUser("ann", record, &program, instant("05-20")); err == nil && !user.Suspended {
			user.CheckIn()
			require.Positive(t, user.Streak(days.UnitDay).Current)
		}
	})
}
