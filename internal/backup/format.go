// Package backup reads and writes the one format of backups and of the embedded
// engine's data file. docs/backup.md describes it.
package backup

import (
	"encoding/hex"
	"hash"

	"daymark/internal/checkin"
	"daymark/store"
)

const (
	formatName    = "daymark-backup"
	formatVersion = 1
)

// header is the first line.
type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// line is any later line: a program, a user, a short-lived key or the end.
type line struct {
	Program *checkin.Program `json:"program,omitempty"`
	// Generation is only in a data file.
	Generation string `json:"generation,omitempty"`

	User   string `json:"user,omitempty"`
	Record []byte `json:"record,omitempty"`

	Key *store.ShortLived `json:"key,omitempty"`

	End *end `json:"end,omitempty"`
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
