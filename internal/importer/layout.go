package importer

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/itchyny/timefmt-go"

	"daymark/checkin"
	"daymark/checkin/days"
)

// layout reads times by a strptime pattern.
type layout struct {
	pattern string
	form    checkin.Form
	// hasOffset is set if a time says how far it is from UTC, and not only its zone's name.
	hasOffset bool
}

var (
	offsetDirective   = regexp.MustCompile(`%(:*z|s)`)
	zoneNameDirective = regexp.MustCompile(`%[Z+]`)
)

// newLayout learns what a pattern holds by writing a time with it and reading that back.
func newLayout(pattern string) (*layout, error) {
	pattern = plainSpaces(pattern)
	sample := time.Date(2026, time.November, 23, 19, 0, 0, 0, time.UTC)
	back, err := timefmt.ParseInLocation(timefmt.Format(sample, pattern), pattern, time.UTC)
	if err != nil {
		return nil, fmt.Errorf("--time-layout: %q is not a strptime pattern: %w", pattern, errors.Unwrap(err))
	}
	if days.Date(back.Date()) != days.Date(sample.Date()) {
		return nil, fmt.Errorf("--time-layout: %q must give the year, the month and the day, as %q does", pattern, "%d/%m/%Y %H:%M")
	}
	l := &layout{pattern: pattern, hasOffset: offsetDirective.MatchString(pattern)}
	switch {
	case back.Hour() == 0:
		l.form = checkin.BareDate
	case back.Hour() != sample.Hour():
		return nil, fmt.Errorf("--time-layout: %q has hours from 1 to 12, so it needs %%p for AM and PM", pattern)
	case l.hasOffset || zoneNameDirective.MatchString(pattern):
		l.form = checkin.Instant
	case strings.HasSuffix(pattern, "Z") || strings.Contains(pattern, "UTC") || strings.Contains(pattern, "GMT"):
		l.form = checkin.Instant
	default:
		l.form = checkin.LocalTime
	}
	return l, nil
}

func (l *layout) parse(text string) (time.Time, checkin.Form, error) {
	text = plainSpaces(text)
	at, err := timefmt.ParseInLocation(text, l.pattern, time.UTC)
	if err != nil {
		return at, 0, fmt.Errorf("does not fit --time-layout: %w", errors.Unwrap(err))
	}
	// The library takes 30 February for 2 March. January has every day of a
	// month, so reading the text again as in January shows the day that it names.
	inJanuary, err := timefmt.ParseInLocation(text+" 1", l.pattern+" %m", time.UTC)
	if err != nil || inJanuary.Day() != at.Day() {
		return at, 0, errNoSuchDay
	}
	if l.form == checkin.BareDate {
		return checkin.EntryOn(days.Date(at.Date())).At, l.form, nil
	}
	// The library takes any name for UTC.
	if name, _ := at.Zone(); !l.hasOffset && name != "UTC" && name != "GMT" {
		return at, 0, fmt.Errorf("names the zone %s, which gives no offset: write that name in --time-layout in place of %%Z to read local times", name)
	}
	return at, l.form, nil
}

// plainSpaces evens out padding, and the narrow space that many systems put before AM.
func plainSpaces(text string) string { return strings.Join(strings.Fields(text), " ") }
