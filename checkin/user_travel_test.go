package checkin_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

func in(zone string) func(*checkin.Program) {
	return func(p *checkin.Program) {
		p.TimeZone, p.MaxFreezes = zone, 1
		p.Gifts = []checkin.Gift{{Key: "daily", Every: "DAY"}, {Key: "hourly", Every: "HOUR_1"}, {Key: "twice", Every: "HOUR_12"}}
	}
}

func TestTodayEndsAtTheLaterOfItsEnds(t *testing.T) {
	for _, test := range []struct {
		name, from    string
		moves         []string
		ends, nextDay string
	}{
		{"west", "Asia/Tokyo", []string{"America/Los_Angeles"}, "06-11 07:00", "06-11"},
		{"east", "America/Los_Angeles", []string{"Asia/Tokyo"}, "06-11 07:00", "06-11"},
		{"there and back", "Asia/Tokyo", []string{"America/Los_Angeles", ""}, "06-11 07:00", "06-11"},
		{"to the same zone", "Asia/Tokyo", []string{"Asia/Tokyo"}, "06-10 15:00", "06-11"},
		{"24 hours east", "Pacific/Honolulu", []string{"Pacific/Kiritimati"}, "06-11 10:00", "06-12"},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newStory(t, in(test.from))
			s.at("06-10 12:00").checkIn()
			for _, zone := range test.moves {
				s.move(zone)
			}
			assert.Equal(t, instant(test.ends), s.read().DayEndsAt())

			s.now = instant(test.ends).Add(-time.Millisecond)
			assert.Equal(t, checkin.StatusAlreadyCheckedIn, s.checkIn().Status)
			assert.Equal(t, checkin.StatusCheckedIn, s.at(test.ends).checkIn().Status)
			assert.Equal(t, date(test.nextDay), s.read().Today)
			assert.Equal(t, 2, s.read().Streak(days.UnitDay).Current)
		})
	}
}

func TestBeforeAFirstCheckInAZoneAppliesAtOnce(t *testing.T) {
	s := newStory(t, in("Asia/Tokyo"))
	s.at("06-09 23:00").move("America/New_York")
	s.move("America/Los_Angeles")
	s.checkIn()
	assert.Equal(t, "10?", s.at("06-11 07:00").states("06-09"))
}

func TestASkippedDate(t *testing.T) {
	t.Run("costs a live streak no freeze", func(t *testing.T) {
		s := newStory(t, in("Pacific/Apia"))
		s.at("2011-12-29 20:00").adjust(0, 1)
		s.checkIn()
		assert.Equal(t, instant("2012-01-01 10:00"), s.read().ExpiresAt)
		assert.Equal(t, "1ff?", s.at("2012-01-01").states("2011-12-29"))
	})
	t.Run("does not excuse the day before it", func(t *testing.T) {
		s := newStory(t, in("Pacific/Pago_Pago"))
		s.checkInDaily("06-01", "10")
		s.move("Pacific/Kiritimati")
		assert.Equal(t, "100?", s.at("06-03 11:00").states("06-01"))
	})
}

func TestAChangeOfZoneKeepsAUserOffEarliestForADay(t *testing.T) {
	s := newStory(t, in("UTC"))
	early := func(day string) bool {
		_, ranked := s.read().Score(checkin.Board{By: checkin.ByEarliest, Day: date(day)})
		return ranked
	}
	s.at("06-01 00:01").move("UTC")
	s.checkIn()
	assert.True(t, early("06-01"), "naming the zone that they are in is no change")
	s.at("06-02 07:00").move("America/Los_Angeles")
	s.at("06-03 06:59").checkIn()
	assert.False(t, early("06-02"))
	s.at("06-03 07:00").checkIn()
	assert.True(t, early("06-03"))
	s.undo("06-02")
	assert.NotNil(t, s.eventsOf(checkin.EventDayUndone)[0].Arrival, "it still leaves the count of its hour")
}

// The user tries every zone, west and east in turn, each half hour for ten days.
func TestHoppingBetweenZonesPaysNothingTwice(t *testing.T) {
	for _, checksIn := range []bool{true, false} {
		s := newStory(t, in("UTC"))
		paid := map[string]int{}
		for hop := range 10 * 48 {
			s.now = instant("06-01").Add(time.Duration(hop) * 30 * time.Minute)
			offset := hop%52 - 26
			s.move(fmt.Sprintf("Etc/GMT%+d", max(offset, -offset)-14))
			if checksIn && s.checkIn().Status == checkin.StatusCheckedIn {
				paid["checkIn"]++
			}
			for _, gift := range s.program.Gifts {
				if s.claim(gift.Key) == checkin.StatusClaimed {
					paid[gift.Key]++
				}
			}
		}
		// From the westernmost zone at the start to the easternmost at the end.
		const dates = 12
		for what, perDate := range map[string]int{"checkIn": 1, "daily": 1, "twice": 2, "hourly": 24} {
			require.LessOrEqual(t, paid[what], dates*perDate, what)
		}
		require.GreaterOrEqual(t, paid["daily"], 5)
	}
}

func TestGiftsAfterAMove(t *testing.T) {
	for _, test := range []struct {
		name, from, to, gift string
		claimsFirst          bool
		next                 string
	}{
		{"west postpones a daily gift", "Asia/Tokyo", "Europe/Paris", "daily", true, "06-10 22:00"},
		{"east does not hasten it", "Europe/Paris", "Asia/Tokyo", "daily", true, "06-10 22:00"},
		{"west postpones an hourly gift", "Europe/Paris", "Europe/London", "hourly", true, "06-10 10:00"},
		{"an hour stays an hour on a day held going west", "Asia/Tokyo", "Pacific/Honolulu", "hourly", false, "06-10 09:00"},
		{"an hour stays an hour on a day held going east", "Pacific/Honolulu", "Asia/Tokyo", "hourly", false, "06-10 09:00"},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newStory(t, in(test.from))
			s.at("06-10 08:30").checkIn()
			if test.claimsFirst {
				s.claim(test.gift)
			}
			s.move(test.to)
			assert.Equal(t, test.claimsFirst, s.claim(test.gift) == checkin.StatusAlreadyClaimed)
			assert.Equal(t, new(instant(test.next)), s.nextClaimAt(test.gift))
		})
	}
}

func TestAZoneAppliesAtOnceWhenTheOnlyDayWasUndone(t *testing.T) {
	s := newStory(t, nil)
	s.checkInDaily("06-01", "1")
	s.move("America/Los_Angeles")
	s.undo("06-01")
	s.move("Asia/Tokyo")
	assert.Equal(t, instant("06-01 15:00"), s.read().DayEndsAt())
}

func TestAnOffsetInWholeHoursIsStoredAsItsIANAZone(t *testing.T) {
	for offset, name := range map[string]string{
		"GMT+08:00": "Etc/GMT-8", "+08:00": "Etc/GMT-8", "UTC+8": "Etc/GMT-8", "-0500": "Etc/GMT+5",
		"+14:00": "Etc/GMT-14", "GMT-12:00": "Etc/GMT+12", "GMT+00:00": "Etc/GMT+0", "Etc/GMT+8": "Etc/GMT+8",
	} {
		s := newStory(t, nil)
		s.at("06-01").move(offset)
		assert.Equal(t, name, s.user().OwnZone, offset)
	}
	for _, offset := range []string{"GMT+05:30", "+0545", "+15:00", "-13"} {
		_, err := days.LoadZone(offset)
		assert.ErrorContains(t, err, "give the IANA time zone, such as", offset)
	}
}
