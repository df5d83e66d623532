package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/store/internal/layout"
)

// ShortLived is a partition's string or hash, or one entry of its stream.
type ShortLived struct {
	Partition int
	Name      string
	EntryID   string
	Text      string
	Fields    []string
	ExpiresAt time.Time
}

// shortLivedType returns the type of a key that is neither a record nor derived,
// and has to outlast a restart. For any other key it returns "".
func shortLivedType(name string) string {
	switch name {
	case layout.Bare.EventsKey():
		return "stream"
	case layout.Bare.WebhookKey(), layout.Bare.ReceiptsKey(), layout.Bare.ErasedKey():
		return "hash"
	case layout.Bare.TrimmedKey():
		return "string"
	}
	// Only an idempotency key's receipt is named by a digest. The rest guard
	// against a resend, and none comes after a restart.
	if receipt, ok := strings.CutPrefix(name, layout.Bare.OldReceiptKey("")); ok && len(receipt) == digestLength {
		return "string"
	}
	return ""
}

var digestLength = len(layout.Digest())

// ShortLivedChecker returns a check for a program's short-lived keys, in their
// order. It refuses what no program with that many partitions can have held.
func ShortLivedChecker(partitions int) func(ShortLived) error {
	newest := make([]layout.StreamID, partitions)
	return func(k ShortLived) error {
		shape := "string"
		if k.EntryID != "" {
			shape = "stream"
		} else if len(k.Fields) > 0 {
			shape = "hash"
		}
		switch id := layout.ParseStreamID(k.EntryID); {
		case k.Partition < 0 || k.Partition >= partitions:
			return fmt.Errorf("the program has no partition %d", k.Partition)
		case shortLivedType(k.Name) != shape:
			return fmt.Errorf("no short-lived %s is named %.64q", shape, k.Name)
		case shape != "string" && (len(k.Fields) == 0 || len(k.Fields)%2 != 0):
			return errors.New("a field or its value is missing")
		case shape == "stream" && (id.String() != k.EntryID || !newest[k.Partition].Before(id)):
			return fmt.Errorf("%.64q cannot be the stream's next id", k.EntryID)
		case shape == "stream":
			newest[k.Partition] = id
		}
		return nil
	}
}

// AddShortLived takes a key that has passed a ShortLivedChecker, for a program that kept its generation.
func (l *Loader) AddShortLived(ctx context.Context, key ShortLived) error {
	l.shortLived = append(l.shortLived, key)
	if len(l.shortLived) < loadBatchSize {
		return nil
	}
	return l.flushShortLived(ctx)
}

func (l *Loader) flushShortLived(ctx context.Context) error {
	byPartition := make([][]ShortLived, len(l.batches))
	for _, k := range l.shortLived {
		byPartition[k.Partition] = append(byPartition[k.Partition], k)
	}
	l.shortLived = nil
	s := l.program.Store
	for i, keys := range byPartition {
		if len(keys) == 0 {
			continue
		}
		err := s.Redis.PipelineConfirmed(ctx, func(pipe redis.Pipeliner) { writeShortLived(ctx, pipe, l.program.Parts[i], keys) })
		if err != nil {
			return err
		}
	}
	return nil
}

func writeShortLived(ctx context.Context, pipe redis.Pipeliner, part layout.Partition, keys []ShortLived) {
	for _, k := range keys {
		key, left := string(part)+k.Name, time.Until(k.ExpiresAt)
		switch {
		case !k.ExpiresAt.IsZero() && left <= 0:
			continue
		case k.EntryID != "":
			pipe.XAdd(ctx, &redis.XAddArgs{Stream: key, ID: k.EntryID, Values: k.Fields})
		case len(k.Fields) > 0:
			setFields(ctx, pipe, key, k.Fields)
		default:
			pipe.Set(ctx, key, k.Text, 0)
		}
		if !k.ExpiresAt.IsZero() {
			pipe.PExpire(ctx, key, max(left, time.Millisecond))
		}
	}
	// When the pipeline is sent again, Redis may refuse every command above. Too few
	// replicas are reported only through a command that succeeded, so here is one.
	pipe.Exists(ctx, part.NextKey())
}
