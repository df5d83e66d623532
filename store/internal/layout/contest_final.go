package layout

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
)

// FinalTable is a table as it was when its period closed. It is stored as lines of text:
// its size and ClosedAt in Unix seconds, and then each place's score and id.
type FinalTable struct {
	Size     int
	ClosedAt time.Time
	// Places is best first. One whose user was erased has no id.
	Places []FinalPlace
}

// FinalPlace is one line of a FinalTable.
type FinalPlace struct {
	Score  int
	UserID string
}

// No id holds a control character, so one of these can come between a score and an id.
const (
	plainID = "\t"
	// packedID is followed by the 16 bytes of a UUID, in base64.
	packedID = "\v"
)

// LineEnd returns how a user's line ends. Putting LineEnd("") there takes them out of a table.
func LineEnd(userID string) string {
	if parsed, err := uuid.Parse(userID); err == nil && parsed.String() == userID {
		return packedID + base64.RawURLEncoding.EncodeToString(parsed[:]) + "\n"
	}
	return plainID + userID + "\n"
}

// Encode returns the stored form.
func (t FinalTable) Encode() string {
	text := fmt.Appendf(nil, "%d %d\n", t.Size, t.ClosedAt.Unix())
	for _, place := range t.Places {
		text = append(strconv.AppendInt(text, int64(place.Score), 10), LineEnd(place.UserID)...)
	}
	return string(text)
}

var errFinalTable = errors.New("a contest's final table is damaged")

// DecodeFinalTable reads what Encode wrote.
func DecodeFinalTable(text string) (*FinalTable, error) {
	var t FinalTable
	var closedAt int64
	head, lines, _ := strings.Cut(text, "\n")
	if _, err := fmt.Sscanf(head, "%d %d", &t.Size, &closedAt); err != nil {
		return nil, errFinalTable
	}
	t.ClosedAt = time.Unix(closedAt, 0).UTC()
	for line := range strings.Lines(lines) {
		line = strings.TrimSuffix(line, "\n")
		digits, userID, plain := strings.Cut(line, plainID)
		if !plain {
			digits, userID, _ = strings.Cut(line, packedID)
			raw, _ := base64.RawURLEncoding.DecodeString(userID)
			id, err := uuid.FromBytes(raw)
			if err != nil {
				return nil, errFinalTable
			}
			userID = id.String()
		}
		score, err := strconv.ParseUint(digits, 10, 31)
		if err != nil {
			return nil, errFinalTable
		}
		t.Places = append(t.Places, FinalPlace{int(score), userID})
	}
	return &t, nil
}
