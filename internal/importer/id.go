package importer

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"daymark/checkin"
)

var (
	roundedNumber = regexp.MustCompile(`^\d([.,]\d+)?[Ee]\+\d\d$`)
	// One such id can be real. A whole column of them was once whole numbers.
	decimalNumber = regexp.MustCompile(`^\d+[.,]0+$`)
)

// nulls are what databases, data frames and programs write for a missing value.
// The letter case counts, since Nan and Na are names.
var nulls = []string{
	"", "NULL", "null", `\N`, "(null)", "<null>", "<nil>", "None", "undefined", "(not set)",
	"NaN", "nan", "NaT", "NA", "<NA>", "N/A", "n/a", "#N/A", "-", "--", "–", "—", "?",
}

// failures are what a formula or a script leaves where it could not work a value out.
var failures = []string{"#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!", "[object Object]"}

// checkID refuses a value that is no user id, or that stands where one was lost
// on the way: taking it would merge strangers into one user.
func checkID(id string) error {
	switch {
	case isNull(id), slices.Contains(failures, id):
		return errors.New("is no user id")
	case garbled(id):
		return errors.New("is not text in this encoding: name the file's with --encoding, such as gbk or windows-1252")
	case strings.Contains(id, "+") && roundedNumber.MatchString(id):
		return errors.New("is an id that a spreadsheet has rounded: export the column again as text")
	}
	return checkin.CheckID("is no user id", id)
}

func isNull(value string) bool { return slices.Contains(nulls, value) }

// escapeID puts an apostrophe before an id that a spreadsheet would run or that
// an import would change or refuse, and another after one whose end needs it.
func escapeID(id string) string {
	// Spreadsheets in East Asian locales also run the full-width signs.
	const signs = "'=+-@＝＋－＠\ufeff"
	switch last, _ := utf8.DecodeLastRuneInString(id); {
	case id == strings.TrimLeft(id, signs) && id == strings.TrimSpace(id) && checkID(id) == nil && !decimalNumber.MatchString(id):
		return id
	case last == '\'' || unicode.IsSpace(last):
		return "'" + id + "'"
	default:
		return "'" + id
	}
}

// unescapeID reads a user id in a file. It undoes only what escapeID does, so an
// id such as 'tis from another system keeps its apostrophe.
func unescapeID(value string) (string, error) {
	if inner, ok := strings.CutPrefix(value, "'"); ok {
		if id := strings.TrimSuffix(inner, "'"); id != "" && escapeID(id) == value {
			return id, checkin.CheckID("is no user id", id)
		}
	}
	return value, checkID(value)
}
