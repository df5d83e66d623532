package importer

import "strings"

// dialect is how a file parts and quotes its values. encoding/csv will not do:
// it refuses a space after a closing quote and any quote in a bare value, and
// with LazyQuotes one stray quote swallows the rows below it without an error.
type dialect struct {
	separator string
	// mysql is the output of mysql --batch, which has escapes and no quoting.
	mysql bool
}

var separators = []string{",", ";", "\t", "|"}

// dialectOf takes a first line with tabs and no quotes for the output of mysql
// --batch, in a kind of file that may come from there.
func dialectOf(line, separator string, mysql bool) dialect {
	return dialect{separator: separator, mysql: mysql && separator == "\t" && !strings.Contains(line, `"`)}
}

var mysqlEscapes = strings.NewReplacer(`\\`, `\`, `\t`, "\t", `\n`, "\n", `\0`, "\x00")

// split appends the values of a row to values, without the spaces round them.
// It reports whether a quote is left open, and takes that one as it stands.
func (d dialect) split(values []string, row string) (_ []string, open bool) {
	for more := true; more; {
		value, rest, found := strings.Cut(row, d.separator)
		value = strings.TrimSpace(value)
		switch {
		case d.mysql && strings.Contains(value, `\`):
			value = mysqlEscapes.Replace(value)
		case !d.mysql && strings.HasPrefix(value, `"`):
			inside := row[strings.IndexByte(row, '"')+1:]
			end := closingQuote(inside)
			if end < 0 {
				open = true
			} else if gap, after, ok := strings.Cut(inside[end+1:], d.separator); strings.TrimSpace(gap) == "" {
				value, rest, found = strings.TrimSpace(strings.ReplaceAll(inside[:end], `""`, `"`)), after, ok
			} else if strings.Contains(inside[:end], "\n") {
				// The quote that seemed to close this value opens one in a later row.
				open = true
			}
		}
		values, row, more = append(values, value), rest, found
	}
	return values, open
}

// closingQuote returns the index of the first quote that is not doubled, or -1.
func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if text[i] == '"' {
			if !strings.HasPrefix(text[i+1:], `"`) {
				return i
			}
			i++
		}
	}
	return -1
}
