package importer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/importer"
)

const streaksHeader = "user_id\tlast_checkin_time\tcheckin_count\ttime_zone\tpoints\n"

func TestAStreakRowBecomesARunThatEndsOnItsDay(t *testing.T) {
	users, bad, err := read(t, importer.ReadStreaks, streaksHeader+
		"live\t2026-05-31 08:00:00\t2\tNULL\tNULL\n"+
		"lapsed\t2026-01-01\t2.0\n"+
		"west\t2026-06-01T02:00:00Z\t1\tAmerica/New_York\t40\n"+
		`"CORP\\tom`+"\t2026-03-01\t1\n"+
		"never\tNULL\tNULL\tNULL\t5\n"+
		"zero\t0000-00-00 00:00:00\t0\n", importer.FileOptions{})
	require.NoError(t, err)
	assert.Empty(t, bad)
	assert.Equal(t, []string{
		`"CORP\tom 2026-03-01`, "lapsed 2025-12-31", "lapsed 2026-01-01", "live 2026-05-30", "live 2026-05-31", "west 2026-05-31",
	}, daysOf(users))

	lapsed, live, never, west, zero := users[1], users[2], users[3], users[4], users[5]
	assert.Equal(t, 2, live.Streak(days.UnitDay).Current)
	assert.True(t, live.FirstDayUnknown)
	assert.Equal(t, checkin.Streak{Longest: 2}, lapsed.Streak(days.UnitDay))
	assert.Equal(t, "America/New_York", west.TimeZone())
	assert.Equal(t, 40, west.Points)
	assert.Equal(t, 5, never.Points)
	assert.False(t, never.FirstDayUnknown, "their first check-in is still to come")
	assert.False(t, zero.Changed, "there is nothing to store")
}

func TestAStreakTableMayComeFromASpreadsheet(t *testing.T) {
	for _, text := range []string{
		"User ID;Last Check-in Time;Check-in Count\r\n\"a;b\";14.03.2026 08:00;1\r\n",
		"\"user_id\"\t\"last_checkin_time\"\t\"checkin_count\"\n\"a;b\"\t\"2026-03-14\"\t\"1\"\n",
	} {
		users, _, err := read(t, importer.ReadStreaks, text, importer.FileOptions{})
		require.NoError(t, err)
		assert.Equal(t, []string{"a;b 2026-03-14"}, daysOf(users))
	}
}

func TestAWholeNumberMayHaveItsThousandsMarked(t *testing.T) {
	for _, points := range []string{"1040", "1,040", "1 040", "1\u202f040", "1,040.00"} {
		users, bad, err := read(t, importer.ReadStreaks, "uid;last;streak;points\na;2026-03-01;1;"+points, importer.FileOptions{})
		require.NoError(t, err)
		require.Empty(t, bad)
		assert.Equal(t, 1040, users[0].Points, points)
	}
}

func TestABadStreakRowLeavesNothingBehind(t *testing.T) {
	for row, want := range map[string]string{
		"a\t2026-03-01\t7321\t\t9":        `line 3, column checkin_count: "7321" is not a whole number from 0 to 7320`,
		"a":                               `"a" ends before the column checkin_count`,
		"a\t2026-03-01\t-1":               `"-1" is not a whole number`,
		"a\t2026-03-01\t1.000":            `"1.000" is not a whole number`,
		"a\t2026-03-01\t1,04":             `"1,04" is not a whole number`,
		"a\t2026-03-01\tNULL":             `"NULL" gives no length for the streak`,
		"a\tNULL\t3\t\t9":                 `column last_checkin_time: "NULL" gives no day for a streak of 3 to end on`,
		"a\tsoon\t3\t\t9":                 `"soon" is not a date or time`,
		"a\t2026-03-01\t1\tMars":          `column time_zone: "Mars" is not an IANA time zone`,
		"a\t2026-03-01\t1\t\t99999999999": `column points: "99999999999" is not a whole number`,
		`a\nb` + "\t2026-03-01\t1":        `without control characters`,
		"b\t2026-02-01\t1\t\t9":           `line 3: "b" has another time zone or other points in line 2`,
	} {
		users, bad, err := read(t, importer.ReadStreaks, streaksHeader+"b\t2026-03-01\t1\n"+row, importer.FileOptions{})
		require.NoError(t, err, row)
		require.Len(t, bad, 1, row)
		assert.Contains(t, bad[0], want)
		assert.Equal(t, []string{"b 2026-03-01"}, daysOf(users), row)
		assert.Len(t, users, 1, row)
		assert.Zero(t, users[0].Points, row)
	}
}

func TestAStreakTableCarriesRecordsOverAndInventsNoDays(t *testing.T) {
	users, bad, err := read(t, importer.ReadStreaks, "uid,last_checkin,Current Streak,longestStreak,total_days\n"+
		"a,2026-05-31,2,40,90\nb,2026-05-31,2,1,\nc,2026-01-01,0,5,9\nd,2026-05-31,1,many,9\n", importer.FileOptions{})
	require.NoError(t, err)
	assert.Equal(t, []string{`line 5, column longestStreak: "many" is not a whole number from 0 to 7320, in plain digits`}, bad)
	assert.Equal(t, []string{"a 2026-05-30", "a 2026-05-31", "b 2026-05-30", "b 2026-05-31"}, daysOf(users))
	var totals [][2]int
	for _, user := range users {
		totals = append(totals, [2]int{user.LongestStreak(), user.TotalDays()})
	}
	assert.Equal(t, [][2]int{{40, 90}, {2, 2}, {5, 9}}, totals)
}
