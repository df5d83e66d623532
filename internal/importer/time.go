package importer

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"daymark/checkin"
)

// times reads the time column of one file.
type times struct {
	dates
	// layout is nil unless the caller gave a pattern.
	layout *layout
	// clock is the index in clockLayouts that fitted last. Most files keep to one.
	clock int
}

func newTimes(chosen DateOrder, pattern string) (t *times, err error) {
	t = &times{dates: dates{chosen: chosen, shown: map[DateOrder]string{}}}
	if pattern != "" {
		t.layout, err = newLayout(pattern)
	}
	return t, err
}

// maxTimeBytes is far more than any way to write a time needs.
const maxTimeBytes = 256

var (
	timeOfDay = regexp.MustCompile(`^\d\d?:\d\d`)
	unixTime  = regexp.MustCompile(`^\d{9}`)
)

// join puts a date and a time of day together, whichever column holds which. A
// column that was found by its name, and not chosen, may hold something else.
func (t *times) join(value, other string, chosen bool) (whole string, ok bool) {
	switch {
	case isNull(other) || isNull(value):
		return "", false
	case chosen:
		return value + " " + other, true
	case t.layout != nil && t.layout.form == checkin.BareDate:
		return "", false
	case timeOfDay.MatchString(value):
		value, other = other, value
	}
	if !timeOfDay.MatchString(other) || strings.Contains(value, ":") || unixTime.MatchString(value) {
		return "", false
	}
	return value + " " + other, true
}

// isTime reports whether a column's name is really a value.
func (t *times) isTime(name string) bool {
	_, _, err := t.parse(name)
	return err == nil || errors.Is(err, errOpenOrder)
}

// parse returns a value as the At and Form of a checkin.Entry.
func (t *times) parse(text string) (at time.Time, form checkin.Form, err error) {
	whole, fraction, pointed := strings.Cut(text, ".")
	switch colon := strings.IndexByte(text, ':'); {
	case len(text) > maxTimeBytes:
		err = errNoTime
	case t.layout != nil:
		at, form, err = t.layout.parse(text)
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
		layout := clockLayouts[t.clock]
		parsed, err := time.ParseInLocation(layout, clock, time.UTC)
		if err != nil {
			t.clock = (t.clock + 1) % len(clockLayouts)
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
	case digits == 15, digits == 16:
		return time.UnixMicro(value).UTC(), checkin.Instant, nil
	case digits == 18, digits == 19:
		return time.Unix(0, value).UTC(), checkin.Instant, nil
	case digits == 5:
		// It counts from 1900 or from 1904, and the file does not say which.
		return time.Time{}, 0, errors.New("looks like a spreadsheet's day number: format the column as a date and save it again")
	default:
		return time.Time{}, 0, errNoTime
	}
}
