package layout

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"daymark/checkin"
)

// OldReceiptKey is where layouts 1 and 2 kept a receipt. Its name is a digest, which
// does not say whose it is, so it cannot be moved. It is read there until Redis expires it.
func (p Partition) OldReceiptKey(digest string) string { return string(p) + "r:" + digest }

// DecodeOldReceipt reads the value of an OldReceiptKey. Its fingerprint is of the
// arguments alone, so the caller's is put in its place if they are the same.
func DecodeOldReceipt(text, arguments, fingerprint string) (r Receipt, err error) {
	if strings.HasPrefix(text, "{") {
		r, err = decodeFirstReceipt(text)
	} else {
		r, err = decodeSecondReceipt(text)
	}
	if err != nil {
		return r, fmt.Errorf("%w: %w", errDamagedReceipt, err)
	}
	if strings.HasPrefix(Digest(arguments), r.Fingerprint) {
		r.Fingerprint = fingerprint
	}
	return r, nil
}

func decodeFirstReceipt(text string) (Receipt, error) {
	var first struct {
		Fingerprint string          `json:"fingerprint"`
		At          time.Time       `json:"at"`
		Outcome     checkin.Outcome `json:"outcome"`
	}
	err := json.Unmarshal([]byte(text), &first)
	return Receipt{Fingerprint: first.Fingerprint, Until: first.At.Add(IdempotencyWindow), Outcome: first.Outcome}, err
}

// decodeSecondReceipt reads five words, and then whatever else the outcome holds as JSON.
func decodeSecondReceipt(text string) (r Receipt, err error) {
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
	return r, errors.Join(err, scanErr)
}
