// Package backup reads and writes the one format of backups and of the embedded
// engine's data file. docs/backup.md describes it.
package backup

import (
	"encoding/hex"
	"encoding/json"
	"hash"
	"time"
	"unicode/utf8"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store"
)

const (
	formatName = "daymark-backup"
	// Each version only adds to the one before, so one reader takes them all.
	formatVersion = 3
)

// header is the first line.
type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Origins tell which data the file came from.
	Origins []string `json:"origins,omitempty"`
}

// line is any later line: a program, a user, a day's totals, a short-lived key or the end.
type line struct {
	Program *checkin.Program `json:"program,omitempty"`
	// Generation is only in a data file.
	Generation string                  `json:"generation,omitempty"`
	TotalsFrom *days.Day               `json:"totalsFrom,omitempty"`
	Changes    []checkin.ProgramChange `json:"changes,omitempty"`

	User    string  `json:"user,omitempty"`
	Record  []byte  `json:"record,omitempty"`
	History []value `json:"history,omitempty"`

	Totals *store.DayTotals `json:"totals,omitempty"`

	Key *key `json:"key,omitempty"`

	End *end `json:"end,omitempty"`
}

// key is a store.ShortLived.
type key struct {
	Partition int       `json:"partition"`
	Name      string    `json:"name"`
	EntryID   string    `json:"entryId,omitempty"`
	Text      value     `json:"text,omitempty"`
	Fields    []value   `json:"fields,omitempty"`
	ExpiresAt time.Time `json:"expiresAt,omitzero"`
}

// value is any bytes that Redis holds. A JSON string can only hold UTF-8, so other
// bytes are written as an object, in base64.
type value string

type binaryValue struct {
	Base64 []byte `json:"base64"`
}

func (v value) MarshalJSON() ([]byte, error) {
	if utf8.ValidString(string(v)) {
		return json.Marshal(string(v))
	}
	return json.Marshal(binaryValue{[]byte(v)})
}

func (v *value) UnmarshalJSON(text []byte) error {
	if text[0] != '{' {
		return json.Unmarshal(text, (*string)(v))
	}
	var binary binaryValue
	err := json.Unmarshal(text, &binary)
	*v = value(binary.Base64)
	return err
}

func convert[To, From ~string](all []From) (converted []To) {
	for _, one := range all {
		converted = append(converted, To(one))
	}
	return converted
}

// Totals counts what a backup holds.
type Totals struct {
	Programs int `json:"programs"`
	Users    int `json:"users"`
}

type end struct {
	Totals
	// SHA256 covers every byte before this line.
	SHA256 string `json:"sha256"`
}

func lastLine(totals Totals, sum hash.Hash) line {
	return line{End: &end{totals, hex.EncodeToString(sum.Sum(nil))}}
}
