package layout

import (
	"encoding/ascii85"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
)

// FinalTable is a table as it was when its period closed. It is stored as text: a line
// with its size and ClosedAt in Unix seconds, and then each place's score and id.
type FinalTable struct {
	Size     int
	ClosedAt time.Time
	// Places is best first. One whose user was erased has no id.
	Places []FinalPlace
}

// FinalPlace is one place of a FinalTable.
type FinalPlace struct {
	Score  int
	UserID string
}

// No id holds a control character, so these can mark where one starts.
const (
	// plainID is followed by the id and a line break.
	plainID = '\t'
	// packedID is followed by the 16 bytes of a UUID, as packedWidth characters of Ascii85.
	packedID    = '\v'
	packedWidth = 20
)

// FinalID returns what follows a user's score. Putting FinalID("") there takes them out of a table.
func FinalID(userID string) string {
	parsed, ok := spelledUUID(userID)
	if !ok {
		return string(plainID) + userID + "\n"
	}
	var packed [packedWidth]byte
	length := ascii85.Encode(packed[:], parsed[:])
	// Ascii85 shortens four zero bytes to a z, which would make the width vary.
	return string(packedID) + strings.ReplaceAll(string(packed[:length]), "z", "!!!!!")
}

// cutFinalID is the reverse of FinalID, for the start of a text.
func cutFinalID(text string) (userID, rest string, ok bool) {
	if text[0] == plainID {
		return strings.Cut(text[1:], "\n")
	}
	var id uuid.UUID
	end := min(len(text), 1+packedWidth)
	length, _, err := ascii85.Decode(id[:], []byte(text[1:end]), false)
	return id.String(), text[end:], err == nil && length == len(id)
}

// Encode returns the stored form.
func (t FinalTable) Encode() string {
	text := fmt.Appendf(nil, "%d %d\n", t.Size, t.ClosedAt.Unix())
	for _, place := range t.Places {
		text = append(strconv.AppendInt(text, int64(place.Score), 10), FinalID(place.UserID)...)
	}
	return string(text)
}

var errFinalTable = errors.New("a contest's final table is damaged")

// DecodeFinalTable reads what Encode wrote.
func DecodeFinalTable(text string) (*FinalTable, error) {
	var t FinalTable
	var closedAt int64
	head, places, _ := strings.Cut(text, "\n")
	if _, err := fmt.Sscanf(head, "%d %d", &t.Size, &closedAt); err != nil {
		return nil, errFinalTable
	}
	t.ClosedAt = time.Unix(closedAt, 0).UTC()
	for places != "" {
		mark := strings.IndexAny(places, string(plainID)+string(packedID))
		score, err := strconv.ParseUint(places[:max(0, mark)], 10, 31)
		if err != nil {
			return nil, errFinalTable
		}
		userID, rest, ok := cutFinalID(places[mark:])
		if !ok {
			return nil, errFinalTable
		}
		t.Places, places = append(t.Places, FinalPlace{int(score), userID}), rest
	}
	return &t, nil
}
