package layout

import (
	"crypto/sha256"
	"errors"
	"time"

	"daymark/checkin"
)

// A reference is stored as a field and a value. A user's first ones lie in the record, each
// as its field and then its value, and only the rest in a hash.

// ReferencesInRecord is enough to share the cost of the hash's key, which is that of five
// references. More would make every check-in carry them.
const ReferencesInRecord = 2

// ReferencesKey is a hash of the references that a user's record has no room for.
func (p Partition) ReferencesKey(userID string) string { return p.UserKey("refs", userID) }

// ReferenceField is a digest, whose 14 bytes fit Redis's smallest allocation.
func ReferenceField(reference string) string {
	sum := sha256.Sum256([]byte(reference))
	return string(sum[:14])
}

// EncodeAdjustment returns a reference's value: the instant, the three amounts and the category.
func EncodeAdjustment(a checkin.Adjustment) string {
	var p packer
	p.numbers(0, int(a.At.UnixMilli()), a.Points, a.Freezes, a.MakeUpCards)
	if a.Category != nil {
		p.data = append(p.data, *a.Category...)
	}
	return string(p.data)
}

// DecodeAdjustment reads what EncodeAdjustment wrote.
func DecodeAdjustment(value string) (*checkin.Adjustment, error) {
	u := unpacker{data: []byte(value)}
	a := &checkin.Adjustment{At: time.UnixMilli(int64(u.number())).UTC(), Points: u.number(), Freezes: u.number(), MakeUpCards: u.number()}
	if u.failed {
		return nil, errors.New("the adjustment under a reference is damaged")
	}
	if len(u.data) > 0 {
		a.Category = new(string(u.data))
	}
	return a, nil
}
