package layout

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"daymark/checkin"
)

// IdempotencyWindow is how long an idempotency key lasts, unless its rule asks for longer.
const IdempotencyWindow = 24 * time.Hour

// Receipt is what is kept of a call with an idempotency key.
type Receipt struct {
	// Fingerprint is the digest of the call's arguments, or the start of it.
	Fingerprint string
	Until       time.Time
	Outcome     checkin.Outcome
}

// firstReceipt is the form of layout 1.
type firstReceipt struct {
	Fingerprint string          `json:"fingerprint"`
	At          time.Time       `json:"at"`
	Outcome     checkin.Outcome `json:"outcome"`
}

// A receipt is five words: the fingerprint, the end in
// milliseconds, the status, the day and the points. Most fit in the 44 bytes that
// Redis keeps in one allocation. Whatever else the outcome holds follows as JSON.
const receiptWords = "%.8s %x %s %d %d"

// Encode returns the receipt's stored form.
func (r Receipt) Encode() (string, error) {
	rest, points := r.Outcome, 0
	if rest.Reward != nil && rest.Reward.Points != 0 && reflect.DeepEqual(rest.Reward, onlyPoints(rest.Reward.Points)) {
		points, rest.Reward = rest.Reward.Points, nil
	}
	words := fmt.Sprintf(receiptWords, r.Fingerprint, r.Until.UnixMilli(), rest.Status, rest.Date, points)
	rest.Status, rest.Date = "", 0
	if reflect.DeepEqual(rest, checkin.Outcome{}) {
		return words, nil
	}
	text, err := json.Marshal(rest)
	return words + "\n" + string(text), err
}

func onlyPoints(points int) *checkin.Reward {
	return &checkin.Reward{Points: points, Items: []checkin.Item{}}
}

// DecodeReceipt reads what Encode or layout 1 wrote.
func DecodeReceipt(text string) (r Receipt, err error) {
	if strings.HasPrefix(text, "{") {
		var first firstReceipt
		err = json.Unmarshal([]byte(text), &first)
		r = Receipt{first.Fingerprint, first.At.Add(IdempotencyWindow), first.Outcome}
	} else {
		err = r.scan(text)
	}
	if err != nil {
		return r, fmt.Errorf("an idempotency key's receipt is damaged: %w", err)
	}
	return r, nil
}

func (r *Receipt) scan(text string) (err error) {
	words, rest, more := strings.Cut(text, "\n")
	if more {
		err = json.Unmarshal([]byte(rest), &r.Outcome)
	}
	var until int64
	var points int
	_, scanErr := fmt.Sscanf(words, "%s %x %s %d %d", &r.Fingerprint, &until, &r.Outcome.Status, &r.Outcome.Date, &points)
	r.Until = time.UnixMilli(until).UTC()
	if points != 0 {
		r.Outcome.Reward = onlyPoints(points)
	}
	return errors.Join(err, scanErr)
}
