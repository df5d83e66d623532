package layout

import (
	"encoding/binary"
	"strings"
)

// DeliveringKey holds the Unix second at which a server last said that it has a webhook.
func (k Keys) DeliveringKey() string { return k.ProgramsKey() + ":delivering" }

// RetentionsKey is a sorted set of the times for which servers keep events, each with
// the Unix second at which one last said so.
func (k Keys) RetentionsKey() string { return k.ProgramsKey() + ":retentions" }

// ErasedField holds a token, which is new at each erasure.
const ErasedField = "token"

// ErasedKey is a hash with an ErasedField while the stream may have events of a user who was erased.
func (p Partition) ErasedKey() string { return string(p) + "erased" }

// ParkedKey is a sorted set of ParkedEvents, all with the score 0.
func (p Partition) ParkedKey() string { return string(p) + "parked" }

// ParkedEvent is a copy of an event that waits because the webhook's receiver refuses
// it, or an earlier one of its user.
type ParkedEvent struct {
	UserID string
	ID     StreamID
	// Text is the event's stored form.
	Text string
}

// Member returns a text that sorts by the user, and then in the stream's order.
func (e ParkedEvent) Member() string {
	id := binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, e.ID.Millis), e.ID.Sequence)
	return e.UserID + "\x00" + string(id) + e.Text
}

// ParseParkedEvent reads a Member. One that is cut short has no Text.
func ParseParkedEvent(member string) ParkedEvent {
	const idWidth = 16
	userID, rest, _ := strings.Cut(member, "\x00")
	if len(rest) < idWidth {
		return ParkedEvent{UserID: userID}
	}
	id := []byte(rest[:idWidth])
	return ParkedEvent{userID, StreamID{binary.BigEndian.Uint64(id), binary.BigEndian.Uint64(id[idWidth/2:])}, rest[idWidth:]}
}

// ParkedRange returns the bounds of a user's members, as ZRANGEBYLEX takes them.
func ParkedRange(userID string) (from, to string) {
	return "[" + userID + "\x00", "(" + userID + "\x01"
}
