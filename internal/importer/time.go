package importer

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"daymark/internal/checkin"
)

// times reads the time column of one file.
type times struct {
	dates
	// layout is the index in clockLayouts that fitted last. Most files keep to one.
	layout int
}

func newTimes(chosen DateOrder) *times {
	return &times{dates: dates{chosen: chosen, shown: map[DateOrder]string{}}}
}

// parse returns a value as the At and Form of a checkin.Entry.
func (t *times) parse(text string) (at time.Time, form checkin.Form, err error) {
	whole, fraction, pointed := strings.Cut(text, ".")
	switch colon := strings.IndexByte(text, ':'); {
	case colon >= 0:
		date := strings.TrimRight(text[:colon], "0123456789")
		at, form, err = t.parseDateTime(strings.TrimRight(date, "Tt ,"), text[len(date):])
	case allDigits(whole) && (!pointed || allDigits(fraction)):
		at, form, err = parseNumber(whole, fraction)
	case roundedNumber.MatchString(text):
		err = errors.New("is a time that a spreadsheet has rounded: export the column again as text")
	default:
		at, err = t.dates.parse(text)
	}
	if year := at.Year(); err == nil && (year < 1970 || year > 2199) {
		err = errors.New("is not from 1970 to 2199")
	}
	return at, form, err
}

// clockLayouts are for a time of day in capitals without spaces. time.Parse
// takes a fraction after the seconds unasked.
var clockLayouts = func() (layouts []string) {
	for _, clock := range []string{"15:04:05", "15:04", "3:04:05PM", "3:04PM"} {
		layouts = append(layouts, clock, clock+"Z07:00", clock+"Z0700", clock+"Z07")
	}
	return layouts
}()

func (t *times) parseDateTime(date, clock string) (time.Time, checkin.Form, error) {
	clock = strings.ToUpper(clock)
	if strings.ContainsAny(clock, " \u00a0\u202f") {
		clock = strings.Join(strings.Fields(clock), "")
	}
	if rest, ok := strings.CutSuffix(clock, "UTC"); ok {
		clock = strings.TrimSuffix(rest, "+0000") + "Z"
	}
	for range clockLayouts {
		layout := clockLayouts[t.layout]
		parsed, err := time.ParseInLocation(layout, clock, time.UTC)
		if err != nil {
			t.layout = (t.layout + 1) % len(clockLayouts)
			continue
		}
		form := checkin.LocalTime
		if strings.Contains(layout, "Z") {
			form = checkin.Instant
		}
		var midnight time.Time
		if len(date) == 8 && allDigits(date) {
			midnight, _, err = parseNumber(date, "")
		} else {
			midnight, err = t.dates.parse(date)
		}
		return midnight.Add(parsed.Sub(time.Date(0, time.January, 1, 0, 0, 0, 0, time.UTC))), form, err
	}
	return time.Time{}, 0, errNoTime
}

// parseNumber tells a date without separators from a Unix time by its length.
func parseNumber(whole, fraction string) (time.Time, checkin.Form, error) {
	value, _ := strconv.ParseInt(whole, 10, 64)
	switch digits := len(whole); {
	case digits == 8 && strings.Trim(fraction, "0") == "":
		at, err := calendarDate(number(whole[:4]), number(whole[4:6]), number(whole[6:]))
		return at, checkin.BareDate, err
	// As milliseconds, twelve digits that start with a year would be in 1976.
	case digits == 14, digits == 12 && whole >= "1970" && whole < "2200":
		at, err := time.Parse("20060102150405"[:digits], whole)
		if err != nil {
			return at, 0, errNoTime
		}
		return at, checkin.LocalTime, nil
	case digits == 9, digits == 10:
		millis := number((fraction + "000")[:3])
		return time.UnixMilli(value*1000 + int64(millis)).UTC(), checkin.Instant, nil
	case digits == 12, digits == 13:
		return time.UnixMilli(value).UTC(), checkin.Instant, nil
	case digits == 5:
		// It counts from 1900 or from 1904, and the file does not say which.
		return time.Time{}, 0, errors.New("looks like a spreadsheet's day number: format the column as a date and save it again")
	default:
		return time.Time{}, 0, errNoTime
	}
}
