package days_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/naive"
)

// instant reads as much of a date and a time in UTC as is given. The year is 2026 if it is left out.
func instant(text string) time.Time {
	if text[2] == '-' {
		text = "2026-" + text
	}
	parsed, err := time.Parse(time.DateTime, text+"0000-00-00 00:00:00"[len(text):])
	if err != nil {
		panic(err)
	}
	return parsed
}

func date(text string) days.Day { return days.Date(instant(text).Date()) }

func timeline(zone string, startHour int) days.Timeline {
	return (&checkin.Program{TimeZone: zone, DayStartHour: startHour}).Timeline()
}

func TestAwkwardDays(t *testing.T) {
	for _, test := range []struct {
		name, zone string
		startHour  int
		day, start string
		hours      float64
	}{
		{"a 23-hour day", "America/New_York", 0, "03-08", "03-08 05:00", 23},
		{"a 25-hour day", "America/New_York", 0, "11-01", "11-01 04:00", 25},
		{"midnight is skipped", "America/Havana", 0, "03-08", "03-08 05:00", 23},
		{"midnight comes twice", "America/Havana", 0, "2025-11-02", "2025-11-02 04:00", 25},
		{"the last hour comes twice", "America/Santiago", 0, "04-04", "04-04 03:00", 25},
		{"clocks go back into yesterday", "America/St_Johns", 0, "2006-10-29", "2006-10-29 02:30", 25},
		{"a half-hour shift", "Australia/Lord_Howe", 0, "10-04", "10-03 13:30", 23.5},
		{"the starting hour is skipped", "America/New_York", 2, "03-08", "03-08 07:00", 23},
		{"the starting hour is inside a gap", "Antarctica/Troll", 2, "03-29", "03-29 01:00", 23},
		{"the starting hour comes twice", "America/New_York", 1, "11-01", "11-01 05:00", 25},
		{"a date is skipped", "Pacific/Apia", 0, "2011-12-30", "2011-12-30 10:00", 0},
		{"a date is skipped, with a late start", "Pacific/Apia", 4, "2011-12-30", "2011-12-30 10:00", 4},
		{"an offset with seconds", "Africa/Monrovia", 0, "1971-06-01", "1971-06-01 00:44:30", 24},
		{"the first date", "Pacific/Auckland", 0, "1970-01-01", "1969-12-31 12:00", 24},
		{"the end of a far leap year", "Australia/Sydney", 23, "2196-12-31", "2196-12-31 12:00", 24},
		{"the last date", "America/New_York", 0, "2199-12-31", "2199-12-31 05:00", 24},
	} {
		t.Run(test.name, func(t *testing.T) {
			days, day := timeline(test.zone, test.startHour), date(test.day)
			start, end := days.Start(day), days.End(day)
			assert.Equal(t, instant(test.start), start)
			assert.Equal(t, test.hours, end.Sub(start).Hours())
			for at := start; at.Before(end); at = at.Add(time.Minute) {
				require.Equal(t, day, days.DayAt(at), at)
			}
			assert.Less(t, days.DayAt(start.Add(-1)), day)
			assert.Greater(t, days.DayAt(end), day)
		})
	}
}

func TestDaysStartWhenTheWallClockSaysSo(t *testing.T) {
	for _, name := range slices.Concat(naive.Zones, []string{"Pacific/Apia", "Africa/Casablanca", "Europe/Dublin", "America/Nuuk"}) {
		zone, err := days.LoadZone(name)
		require.NoError(t, err)
		offset := func(day days.Day) int {
			_, seconds := instant("1970-01-01").AddDate(0, 0, int(day)).In(zone).Zone()
			return seconds
		}
		for _, year := range []int{2011, 2026, 2037, 2038, 2040, 2100, 2196, 2199} {
			first, last := days.Date(year, 1, 1), days.Date(year, 12, 31)
			for day := first; day <= last; day++ {
				if offset(day-1) == offset(day+2) && day != first && day < last-1 {
					continue
				}
				for hour := range 24 {
					days, want := timeline(name, hour), naive.Shows(zone, day, hour)
					require.Equal(t, want, days.Start(day), "%s in %s from hour %d", day, name, hour)
					require.GreaterOrEqual(t, days.DayAt(want), day)
					require.Less(t, days.DayAt(want.Add(-1)), day)
				}
			}
		}
	}
}

func TestLoadZone(t *testing.T) {
	for _, name := range []string{"UTC", "Etc/GMT+5", "America/Port-au-Prince", "America/Argentina/Buenos_Aires", "Asia/Calcutta"} {
		_, err := days.LoadZone(name)
		assert.NoError(t, err)
	}
	for _, name := range []string{
		"", "Local", "localtime", "Mars/Olympus", "Europe", "europe/paris", "Europe//Paris", "Europe/./Paris",
		"../UTC", "posix/UTC", "+", "08:00", "UTC\n",
	} {
		_, err := days.LoadZone(name)
		assert.ErrorContains(t, err, "not an IANA time zone", "%q", name)
	}
}
