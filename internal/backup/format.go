// Package backup reads and writes backups. docs/backup.md describes it.
package backup

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash"
	"time"
	"unicode/utf8"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store/transfer"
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
	// Commands is set in a data file of the embedded engine, which has its own reader.
	Commands bool `json:"commands,omitempty"`
}

// DataFileHeader is the first line of the embedded engine's data file. It has the form
// of a backup's, so that an earlier release names the version as why it cannot read it.
var DataFileHeader = fmt.Sprintf(`{"format":%q,"version":%d,"commands":true}`+"\n", formatName, formatVersion)

// line is any later line: a program, a user, a kept key or the end.
type line struct {
	Program *checkin.Program `json:"program,omitempty"`
	Lineage string           `json:"lineage,omitempty"`
	// Generation is only in a file that holds the program's feed.
	Generation string                  `json:"generation,omitempty"`
	TotalsFrom *days.Day               `json:"totalsFrom,omitempty"`
	Changes    []checkin.ProgramChange `json:"changes,omitempty"`

	User    string  `json:"user,omitempty"`
	Record  []byte  `json:"record,omitempty"`
	History []value `json:"history,omitempty"`

	Key    *key `json:"key,omitempty"`
	Shared *key `json:"shared,omitempty"`
	// Totals is how version 2 holds the key of a day's totals.
	Totals *struct {
		Day  days.Day         `json:"date"`
		Sums map[string]int64 `json:"sums"`
	} `json:"totals,omitempty"`

	End *end `json:"end,omitempty"`
}

// key is a transfer.Key.
type key struct {
	Partition int       `json:"partition,omitempty"`
	Name      string    `json:"name"`
	EntryID   string    `json:"entryId,omitempty"`
	Text      value     `json:"text,omitempty"`
	Fields    []value   `json:"fields,omitempty"`
	ExpiresAt time.Time `json:"expiresAt,omitzero"`
}

func keyOf(k transfer.Key) *key {
	return &key{k.Partition, k.Name, k.EntryID, value(k.Text), convert[value](k.Fields), k.ExpiresAt}
}

func (k key) transferred() transfer.Key {
	return transfer.Key{Partition: k.Partition, Name: k.Name, EntryID: k.EntryID, Text: string(k.Text), Fields: convert[string](k.Fields), ExpiresAt: k.ExpiresAt}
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
