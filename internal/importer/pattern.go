package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"daymark/checkin/days"
)

var (
	placeholder = regexp.MustCompile(`\{(yyyy|yy|mm|m|dd|d)\}`)
	// Without padding or a separator, 111 is both 11 January and 1 November.
	runTogether = regexp.MustCompile(`\{m\}\d*(\{yy(yy)?\})?\d*\{d\}|\{d\}\d*(\{yy(yy)?\})?\d*\{m\}`)
	globSigns   = regexp.MustCompile(`[*?[\]\\]`)
)

// KeyPattern is how the day bitmaps of another system are named.
type KeyPattern struct {
	text string
	// glob is for SCAN, and matches more than name does.
	glob string
	name *regexp.Regexp
}

// ParseKeyPattern reads a pattern such as checkin_{yy}{mm}{dd}. All but its
// placeholders is literal, the braces of a hash tag too.
func ParseKeyPattern(text string) (*KeyPattern, error) {
	literals := placeholder.Split(text, -1)
	var name strings.Builder
	var parts []byte
	for i, match := range placeholder.FindAllStringSubmatch(text, -1) {
		part, digits := match[1][0], fmt.Sprint(len(match[1]))
		if digits == "1" {
			digits = "1,2"
		}
		parts = append(parts, part)
		fmt.Fprintf(&name, `%s(?P<%c>\d{%s})`, regexp.QuoteMeta(literals[i]), part, digits)
	}
	if slices.Sort(parts); string(parts) != "dmy" {
		return nil, fmt.Errorf("%q must hold one {yyyy} or {yy}, one {mm} or {m}, and one {dd} or {d}", text)
	}
	if runTogether.MatchString(text) {
		return nil, fmt.Errorf("%q needs a separator between {m} and {d}", text)
	}
	name.WriteString(regexp.QuoteMeta(literals[len(literals)-1]))
	whole, err := regexp.Compile("^" + name.String() + "$")
	if err != nil {
		return nil, fmt.Errorf("%q: %w", text, err)
	}
	for i, literal := range literals {
		literals[i] = globSigns.ReplaceAllString(literal, `\$0`)
	}
	return &KeyPattern{text, strings.Join(literals, "*"), whole}, nil
}

// day returns the date that a key is named after, if it is. {yy} is 20yy.
func (p *KeyPattern) day(key string) (days.Day, bool) {
	match := p.name.FindStringSubmatch(key)
	if match == nil {
		return 0, false
	}
	part := func(name string) string { return match[p.name.SubexpIndex(name)] }
	year := number(part("y"))
	if len(part("y")) == 2 {
		year += 2000
	}
	date, err := calendarDate(year, number(part("m")), number(part("d")))
	day := days.Date(date.Date())
	return day, err == nil && day >= days.Min && day <= days.Max
}
