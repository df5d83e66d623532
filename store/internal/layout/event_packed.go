package layout

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"daymark/checkin"
	"daymark/checkin/days"
)

// A packed event is its type's place in eventTypes (one byte), a mask of the parts
// that it has, its time, those parts in order, and the user's id. A number is a
// varint, and a text follows its length.

// eventTypes can only grow at its end.
var eventTypes = []checkin.EventType{
	checkin.EventCheckedIn, checkin.EventMadeUp, checkin.EventClaimed, checkin.EventBalanceAdjusted,
	checkin.EventStreakLost, checkin.EventUserErased, checkin.EventExcused, checkin.EventDayUndone,
	checkin.EventStreakAtRisk, checkin.EventPlaced,
}

// The parts. Those of a check-in come first, so that its mask takes one byte.
const (
	hasDate = 1 << iota
	hasStreak
	hasPointsAfter
	hasReward
	// hasUUID is for a user's id that is kept as the 16 bytes that it spells.
	hasUUID
	// hasGoods is for a reward with more than points.
	hasGoods
	hasOccasion
	hasGift
	hasReason
	hasNote
	// hasFirstExtra and the bits above it are for eventExtras, in order.
	hasFirstExtra
)

// utcDay is what the event's date is counted from, which keeps it to one byte.
func (e *storedEvent) utcDay() days.Day {
	return days.Day(e.At / (24 * time.Hour).Milliseconds())
}

func (e *storedEvent) pack() ([]byte, error) {
	place := slices.Index(eventTypes, e.Type)
	if place < 0 {
		return nil, fmt.Errorf("an event of the type %q has no stored form", e.Type)
	}
	p := packer{data: make([]byte, 0, 48)}
	if e.Date != nil {
		p.numbers(hasDate, int(*e.Date-e.utcDay()))
	}
	if e.Streak != nil {
		p.numbers(hasStreak, *e.Streak)
	}
	if e.PointsAfter != nil {
		p.numbers(hasPointsAfter, *e.PointsAfter)
	}
	if e.Reward != nil {
		p.reward(e.Reward)
	}
	if e.Occasion != "" {
		p.text(hasOccasion, e.Occasion)
	}
	if e.Gift != nil {
		p.text(hasGift, *e.Gift)
	}
	if e.Reason != nil {
		p.text(hasReason, string(*e.Reason))
	}
	if e.Note != nil {
		p.text(hasNote, *e.Note)
	}
	for i, extra := range eventExtras {
		if text, ok := extra.get(&e.extras); ok {
			p.text(hasFirstExtra<<i, text)
		}
	}
	p.userID(e.UserID)
	packed := append(make([]byte, 0, 16+len(p.data)), byte(place))
	packed = binary.AppendVarint(binary.AppendVarint(packed, p.mask), e.At)
	return append(packed, p.data...), nil
}

type packer struct {
	mask int64
	data []byte
}

func (p *packer) numbers(part int64, numbers ...int) {
	p.mask |= part
	for _, n := range numbers {
		p.data = binary.AppendVarint(p.data, int64(n))
	}
}

func (p *packer) text(part int64, text string) {
	p.numbers(part, len(text))
	p.data = append(p.data, text...)
}

func (p *packer) reward(r *checkin.Reward) {
	p.numbers(hasReward, r.Points)
	if r.Freezes == 0 && r.MakeUpCards == 0 && len(r.Items) == 0 {
		return
	}
	p.numbers(hasGoods, r.Freezes, r.MakeUpCards, len(r.Items))
	for _, item := range r.Items {
		p.text(hasGoods, item.Name)
		p.numbers(hasGoods, item.Quantity)
	}
}

// spelledUUID reports whether a user's id can be stored as a UUID's bytes. Any other
// spelling of the same UUID is another user.
func spelledUUID(userID string) (uuid.UUID, bool) {
	parsed, err := uuid.Parse(userID)
	return parsed, err == nil && parsed.String() == userID
}

func (p *packer) userID(id string) {
	if parsed, ok := spelledUUID(id); ok {
		p.mask, id = p.mask|hasUUID, string(parsed[:])
	}
	p.data = append(p.data, id...)
}

var errUnknownEvent = errors.New("it is cut short, or is from a later release")

func (e *storedEvent) unpack(data []byte) error {
	if len(data) == 0 || int(data[0]) >= len(eventTypes) {
		return errUnknownEvent
	}
	u := unpacker{data: data[1:]}
	mask := u.number()
	e.Type, e.At = eventTypes[data[0]], int64(u.number())
	if mask&hasDate != 0 {
		e.Date = new(e.utcDay() + days.Day(u.number()))
	}
	if mask&hasStreak != 0 {
		e.Streak = new(u.number())
	}
	if mask&hasPointsAfter != 0 {
		e.PointsAfter = new(u.number())
	}
	if mask&hasReward != 0 {
		e.Reward = u.reward(mask&hasGoods != 0)
	}
	if mask&hasOccasion != 0 {
		e.Occasion = u.text()
	}
	if mask&hasGift != 0 {
		e.Gift = new(u.text())
	}
	if mask&hasReason != 0 {
		e.Reason = new(checkin.BalanceReason(u.text()))
	}
	if mask&hasNote != 0 {
		e.Note = new(u.text())
	}
	for i, extra := range eventExtras {
		if mask&(hasFirstExtra<<i) != 0 && extra.set(&e.extras, u.text()) != nil {
			return errUnknownEvent
		}
	}
	e.UserID = u.userID(mask&hasUUID != 0)
	if u.failed || mask < 0 || mask >= hasFirstExtra<<len(eventExtras) {
		return errUnknownEvent
	}
	return nil
}

// unpacker gives zero values once it has failed.
type unpacker struct {
	data   []byte
	failed bool
}

func (u *unpacker) number() int {
	n, size := binary.Varint(u.data)
	if size <= 0 {
		u.data, u.failed = nil, true
		return 0
	}
	u.data = u.data[size:]
	return int(n)
}

// length reads how many of something follow, each of at least one byte.
func (u *unpacker) length() int {
	n := u.number()
	if n < 0 || n > len(u.data) {
		u.data, u.failed = nil, true
		return 0
	}
	return n
}

func (u *unpacker) text() string {
	length := u.length()
	text := string(u.data[:length])
	u.data = u.data[length:]
	return text
}

func (u *unpacker) reward(withGoods bool) *checkin.Reward {
	r := onlyPoints(u.number())
	if !withGoods {
		return r
	}
	r.Freezes = u.number()
	r.MakeUpCards = u.number()
	for range u.length() {
		r.Items = append(r.Items, checkin.Item{Name: u.text(), Quantity: u.number()})
	}
	return r
}

func (u *unpacker) userID(asUUID bool) string {
	if !asUUID {
		return string(u.data)
	}
	id, err := uuid.FromBytes(u.data)
	u.failed = u.failed || err != nil
	return id.String()
}
