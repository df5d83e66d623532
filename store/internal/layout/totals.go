package layout

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
)

// A day's totals are a hash of whole numbers, to which commits add:
//
//	0 to 23    the check-ins of that hour, plus pointUnit for each point they paid
//	paid       the other points that were paid as rewards, less those taken back
//	spent      the points that were spent on make-ups, freezes and gifts
//	adjusted   the net of the adjustments
//	makeUps    the days that were made up
//	freezes    the freezes that were paid as rewards, less those taken back
//	cards      the same for make-up cards
//	item:NAME  the quantity that was handed out, less that taken back
//
// An hour's field holds two numbers, so that a check-in takes only one HINCRBY.
const (
	paidField     = "paid"
	spentField    = "spent"
	adjustedField = "adjusted"
	makeUpsField  = "makeUps"
	freezesField  = "freezes"
	cardsField    = "cards"
	itemMark      = "item:"

	// With these, an hour's field has room for 50 million check-ins.
	pointUnit       = 100_000_000
	maxPackedPoints = 1000
	hourFields      = 24
)

// Increment is a number to add to a field of a day's totals.
type Increment struct {
	Day   days.Day
	Field string
	By    int64
}

// IncrementsOf returns what an event adds to the daily totals.
func IncrementsOf(event checkin.Event) []Increment {
	var increments []Increment
	add := func(day days.Day, field string, by int64) {
		if by != 0 {
			increments = append(increments, Increment{Day: day, Field: field, By: by})
		}
	}
	var points int64
	if event.Reward != nil {
		points = int64(event.Reward.Points)
		if event.Reason == nil {
			add(event.Today, freezesField, int64(event.Reward.Freezes))
			add(event.Today, cardsField, int64(event.Reward.MakeUpCards))
		}
		for _, item := range event.Reward.Items {
			add(event.Today, itemMark+item.Name, int64(item.Quantity))
		}
	}

	switch arrival := event.Arrival; {
	case arrival == nil:
	case event.Type == checkin.EventDayUndone:
		add(arrival.Day, hourField(arrival.After), -1)
	case points <= maxPackedPoints:
		add(arrival.Day, hourField(arrival.After), 1+points*pointUnit)
		return increments
	default:
		add(arrival.Day, hourField(arrival.After), 1)
	}

	switch {
	case event.Reason == nil:
		add(event.Today, paidField, points)
	case *event.Reason == checkin.ReasonAdjustment:
		add(event.Today, adjustedField, points)
	case *event.Reason != checkin.ReasonExpiry:
		add(event.Today, spentField, -points)
	}
	if event.Type == checkin.EventMadeUp {
		add(event.Today, makeUpsField, 1)
	}
	return increments
}

// hourField gives the last hour all that is left of a day that is longer than most.
func hourField(elapsed time.Duration) string {
	return strconv.Itoa(min(max(0, int(elapsed/time.Hour)), hourFields-1))
}

// Totals is what happened on one day.
type Totals struct {
	Hourly                         [hourFields]int64
	Paid, Spent, Adjusted, MakeUps int64
	Freezes, MakeUpCards           int64
	Items                          map[string]int64
}

// Add adds the fields of one partition's hash. It passes over any that only a
// later release knows.
func (t *Totals) Add(fields map[string]string) error {
	for field, text := range fields {
		value, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return fmt.Errorf("the field %q of a day's totals is damaged: %w", field, err)
		}
		t.addField(field, value)
	}
	return nil
}

func (t *Totals) addField(field string, value int64) {
	hour, err := strconv.Atoi(field)
	isHour := err == nil && hour >= 0 && hour < len(t.Hourly)
	item, isItem := strings.CutPrefix(field, itemMark)
	switch {
	case isHour:
		// The count can be below 0 after an undo, so the points are rounded to the nearest.
		points := int64(math.Round(float64(value) / pointUnit))
		t.Paid += points
		t.Hourly[hour] += value - points*pointUnit
	case isItem:
		if t.Items == nil {
			t.Items = map[string]int64{}
		}
		t.Items[item] += value
	case field == paidField:
		t.Paid += value
	case field == spentField:
		t.Spent += value
	case field == adjustedField:
		t.Adjusted += value
	case field == freezesField:
		t.Freezes += value
	case field == cardsField:
		t.MakeUpCards += value
	case field == makeUpsField:
		t.MakeUps += value
	}
}
