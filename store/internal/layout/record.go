package layout

import (
	"fmt"
	"strconv"
	"strings"

	"daymark/checkin"
)

// StoredRecord is a user's record as Redis holds it.
type StoredRecord struct {
	checkin.Record
	// Text is the key's whole value, and empty for a user with no record.
	Text string
	// Number is the user's offset in the partition's bitmaps.
	Number int
}

// DecodeRecord reads the value of a record's key, which is empty for a user with none.
func DecodeRecord(userID, text string) (StoredRecord, error) {
	if text == "" {
		return StoredRecord{}, nil
	}
	record, rest, err := checkin.DecodeRecord([]byte(text))
	if err != nil {
		return StoredRecord{}, fmt.Errorf("user %q: %w", userID, err)
	}
	digits := strings.TrimPrefix(string(rest), "#") // Layout 2 has this mark.
	number, err := strconv.ParseUint(digits, 10, 31)
	if err != nil {
		return StoredRecord{}, fmt.Errorf("user %q: the record's number is damaged", userID)
	}
	return StoredRecord{Record: record, Text: text, Number: int(number)}, nil
}

// SkimRecord reads as much of the value of a record's key as boards need.
func SkimRecord(userID, text string) (record checkin.Record, err error) {
	if text == "" {
		return record, nil
	}
	if record, err = checkin.SkimRecord([]byte(text)); err != nil {
		err = fmt.Errorf("user %q: %w", userID, err)
	}
	return record, err
}

// Visible returns what a reader may see: nothing of a user who is being erased.
func (r StoredRecord) Visible() checkin.Record {
	if r.Erasing {
		return checkin.Record{}
	}
	return r.Record
}

// ParseNext reads the value of a NextKey.
func ParseNext(text string) (int, error) {
	if text == "" {
		return 0, nil
	}
	next, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0, fmt.Errorf("a partition's next number is damaged; run daymark verify --repair: %w", err)
	}
	return int(next), nil
}
