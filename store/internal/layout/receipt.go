package layout

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"daymark/checkin"
	"daymark/checkin/days"
)

// None of the keys below has a TTL, since a full Redis may evict those that do.

// ReceiptsKey is a hash of Receipts, by ReceiptField and ErasureField.
func (p Partition) ReceiptsKey() string { return string(p) + receiptsName }

const receiptsName = "receipts"

// SentKey holds the number of the last write that was committed under a guard.
func (p Partition) SentKey(guard string) string { return string(p) + "sent:" + guard }

// QuotaKey is a hash of how many idempotency keys some users' own tokens have
// used on a day. It also returns the user's field there.
func (p Partition) QuotaKey(day days.Day, userID string) (key, field string) {
	// Many small hashes stay compact, and none takes long to free.
	const hashes = 512
	field = Digest(userID)[:12]
	return string(p) + "quota:" + DayField(day) + ":" + strconv.Itoa(PartitionIndex(field, hashes)), field
}

// DeadlinesKey is a sorted set of the names of keys, by the Unix second after which they may go.
func (p Partition) DeadlinesKey() string { return string(p) + "deadlines" }

// ExpiredKey, in a program's first partition, holds the hour in which its receipts were last expired.
func (p Partition) ExpiredKey() string { return string(p) + "expired" }

// IdempotencyWindow is how long an idempotency key lasts, unless its rule asks for longer.
const IdempotencyWindow = 24 * time.Hour

// ReceiptField is the hash that picks the user's partition, so that a restore can
// place the receipt, and then a short digest. Its 14 bytes fit Redis's smallest allocation.
func ReceiptField(userID, mutation, key string) string {
	return string(binary.BigEndian.AppendUint64(nil, xxhash.Sum64String(userID))) + shortDigest(userID, mutation, key)
}

// PartitionIndex picks one of n partitions for a field or a member of a row whose scope is ByUser.
func (r Row) PartitionIndex(member string, n int) int {
	if r.Name != receiptsName {
		return PartitionIndex(member, n)
	}
	var hash [8]byte
	copy(hash[:], member)
	return int(binary.BigEndian.Uint64(hash[:]) % uint64(n))
}

// ErasureField holds a Receipt with only a Life and an Until, which voids the user's receipts of any other life.
func ErasureField(userID string) string { return ReceiptField(userID, "", "") }

// Fingerprint covers the key as well. If two keys of a user should ever share a
// field, the second is thus refused, and is not taken for a repeat of the first.
func Fingerprint(mutation, key, arguments string) string {
	return shortDigest(mutation, key, arguments)
}

const shortDigestLength = 6

func shortDigest(texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
	return string(sum[:shortDigestLength])
}

// Receipt is what is kept of a call with an idempotency key.
type Receipt struct {
	Fingerprint string
	Until       time.Time
	// Life is the token of the user's last erasure before the call, if that was recent.
	Life    string
	Outcome checkin.Outcome
}

// Encode packs the fields that most outcomes have into about 30 bytes. Whatever else
// the outcome holds follows as JSON.
func (r Receipt) Encode() (string, error) {
	rest, points := r.Outcome, 0
	if rest.Reward != nil && rest.Reward.Points != 0 && reflect.DeepEqual(rest.Reward, onlyPoints(rest.Reward.Points)) {
		points, rest.Reward = rest.Reward.Points, nil
	}
	p := packer{data: make([]byte, 0, 48)}
	p.numbers(0, int(r.Until.UnixMilli()), int(rest.Date), points)
	p.text(0, r.Fingerprint)
	p.text(0, r.Life)
	p.text(0, string(rest.Status))
	rest.Status, rest.Date = "", 0
	if reflect.DeepEqual(rest, checkin.Outcome{}) {
		return string(p.data), nil
	}
	text, err := json.Marshal(rest)
	return string(p.data) + string(text), err
}

func onlyPoints(points int) *checkin.Reward {
	return &checkin.Reward{Points: points, Items: []checkin.Item{}}
}

var errDamagedReceipt = errors.New("an idempotency key's receipt is damaged")

// DecodeReceipt reads what Encode wrote. No text gives a receipt that has long ended.
func DecodeReceipt(text string) (r Receipt, err error) {
	if text == "" {
		return r, nil
	}
	u := unpacker{data: []byte(text)}
	until, date, points := u.number(), u.number(), u.number()
	r.Until, r.Fingerprint, r.Life = time.UnixMilli(int64(until)).UTC(), u.text(), u.text()
	status := u.text()
	if u.failed || len(u.data) > 0 && json.Unmarshal(u.data, &r.Outcome) != nil {
		return Receipt{}, errDamagedReceipt
	}
	r.Outcome.Status, r.Outcome.Date = checkin.Status(status), days.Day(date)
	if points != 0 {
		r.Outcome.Reward = onlyPoints(points)
	}
	return r, nil
}
