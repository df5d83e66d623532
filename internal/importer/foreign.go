package importer

import (
	"bytes"
	"errors"
	"regexp"
)

var (
	// A dump's first statement comes after comments, or after commands to psql.
	sqlDump = regexp.MustCompile(`(?i)\A(\s|(--|#|\\).*\n|/\*(?s:.*?)\*/;?)*` +
		`((CREATE|DROP) (TABLE|DATABASE) |INSERT INTO |LOCK TABLES |PRAGMA \w+=|SET [@\w]+ ?=|(SET NAMES|USE) \S+;|(BEGIN|START)( TRANSACTION)?;)`)
	jsonArray  = regexp.MustCompile(`\A\s*\[\s*[\[\]{]`)
	jsonObject = regexp.MustCompile(`\A\s*\{\s*"`)
)

const jsonAdvice = "if its keys are user ids, convert it with jq 'to_entries | map({user_id: .key} + .value)'; " +
	"if its rows are under a key such as data, with jq '.data'; if they follow each other, with jq -s '.'"

// checkFormat refuses a file by the name of its format, which its start shows.
// Advice about columns would not help with any of these.
func checkFormat(start []byte, jsonLines bool) error {
	switch {
	case bytes.HasPrefix(start, []byte("\xd0\xcf\x11\xe0")):
		return errors.New("it is an old Excel workbook (.xls), or has a password: save it as .xlsx without one, and import that")
	case sqlDump.Match(start):
		return errors.New("it is an SQL dump: load it into a database, and import what a query prints, as with mysql --batch or psql --csv")
	case jsonObject.Match(start) && !jsonLines:
		return errors.New("it is JSON, but no array: if it has one object on each line, pass --format jsonl; " + jsonAdvice)
	default:
		return nil
	}
}
