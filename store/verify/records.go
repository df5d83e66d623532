package verify

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/internal/layout"
)

// checkRecords finds each record by its key alone, and checks that the id map and
// the next number lead to it. The rest of the pass goes by those.
func (v *verifier) checkRecords(ctx context.Context, inventories map[layout.Partition]*inventory) error {
	p := v.program.Load()
	var sharing []string
	err := p.ScanKeys(ctx, func(keys []string) error {
		userIDs := map[layout.Partition][]string{}
		for _, key := range keys {
			part, name := layout.SplitKey(key)
			if userID, ok := strings.CutPrefix(name, layout.RecordMark); ok && part == p.PartitionOf(userID) {
				userIDs[part] = append(userIDs[part], userID)
			} else if ok {
				v.foundDamaged(key, userID, "the record is in another partition than the user's")
			}
		}
		for part, userIDs := range userIDs {
			unmapped, err := v.checkMapped(ctx, inventories[part], userIDs)
			if err != nil {
				return err
			}
			sharing = append(sharing, unmapped...)
		}
		return nil
	})
	if err != nil {
		return err
	}
	var nexts, renumberings []recheck
	for part, inv := range inventories {
		if v.readable(part.NextKey()) {
			nexts = append(nexts, recheckOne(part, assert("next", part.NextKey(), inv.least, "").orElse(InNumbers, "the next number is damaged, or one in use")))
		}
	}
	if err := v.runAll(ctx, nexts); err != nil {
		return err
	}
	for _, userID := range sharing {
		renumberings = append(renumberings, v.recheckShared(p.PartitionOf(userID), userID))
	}
	return v.runAll(ctx, renumberings)
}

// checkMapped checks that the id map leads to each of some users. It returns those who
// may share their number with another, since they cannot get a new one until the next
// number has been checked.
func (v *verifier) checkMapped(ctx context.Context, inv *inventory, userIDs []string) (sharing []string, err error) {
	records, err := v.records(ctx, inv.part, userIDs)
	if err != nil {
		return nil, err
	}
	holders := make([]*redis.StringCmd, len(records))
	err = v.store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for i, record := range records {
			if key := inv.part.IDsKey(record.Number / layout.IDsPerBlock); record.Text != "" && v.readable(key) {
				holders[i] = pipe.HGet(ctx, key, strconv.Itoa(record.Number%layout.IDsPerBlock))
			}
		}
	})
	if err != nil {
		return nil, err
	}
	var rechecks []recheck
	for i, record := range records {
		if record.Text == "" {
			if err := v.checkMissing(ctx, inv.part, userIDs[i]); err != nil {
				return nil, err
			}
			continue
		}
		inv.least, inv.spans[v.spanOf(record.Number)] = max(inv.least, record.Number+1), true
		if holders[i] != nil && holders[i].Val() != userIDs[i] {
			rechecks = append(rechecks, v.recheckUnmapped(inv.part, userIDs[i]))
			if holders[i].Val() != "" {
				sharing = append(sharing, userIDs[i])
			}
		}
	}
	return sharing, v.runAll(ctx, rechecks)
}

// checkMissing tells a record that was just erased from a key of another type,
// which MGET reads as missing too.
func (v *verifier) checkMissing(ctx context.Context, part layout.Partition, userID string) error {
	err := v.store.Redis.Do(ctx, redis.NewIntCmd(ctx, "strlen", part.RecordKey(userID)))
	if redis.HasErrorPrefix(err, "WRONGTYPE") {
		v.foundDamaged(part.RecordKey(userID), userID, "the record is not a string")
		return nil
	}
	return err
}

// argumentsPerRead keeps one command well under a millisecond.
const argumentsPerRead = 256

// readMany sends a command such as MGET as several short ones, in one round trip.
func (v *verifier) readMany(ctx context.Context, command, arguments []any) (replies []string, err error) {
	var reads []redis.Cmder
	for some := range slices.Chunk(arguments, argumentsPerRead) {
		reads = append(reads, redis.NewStringSliceCmd(ctx, slices.Concat(command, some)...))
	}
	err = v.store.Redis.Do(ctx, reads...)
	for _, read := range reads {
		replies = append(replies, read.(*redis.StringSliceCmd).Val()...)
	}
	return replies, err
}

// records reads some of a partition's records. It reports a damaged one, and
// returns it as missing.
func (v *verifier) records(ctx context.Context, part layout.Partition, userIDs []string) ([]layout.StoredRecord, error) {
	keys := make([]any, len(userIDs))
	for i, userID := range userIDs {
		keys[i] = part.RecordKey(userID)
	}
	texts, err := v.readMany(ctx, []any{"mget"}, keys)
	if err != nil {
		return nil, err
	}
	records := make([]layout.StoredRecord, len(userIDs))
	for i, userID := range userIDs {
		record, err := layout.DecodeRecord(userID, texts[i])
		if err == nil && record.OwnZone != "" {
			_, err = days.LoadZone(record.OwnZone)
		}
		if err == nil {
			records[i] = record
		} else {
			v.foundDamaged(part.RecordKey(userID), userID, strings.TrimPrefix(err.Error(), fmt.Sprintf("user %q: ", userID)))
		}
	}
	return records, nil
}

// record reads one user's record. known is false if the record is damaged.
func (v *verifier) record(ctx context.Context, part layout.Partition, userID string) (_ layout.StoredRecord, known bool, err error) {
	records, err := v.records(ctx, part, []string{userID})
	if err != nil {
		return layout.StoredRecord{}, false, err
	}
	return records[0], !v.isDamaged(part.RecordKey(userID)), nil
}

func (v *verifier) holder(ctx context.Context, part layout.Partition, number int) (*holder, error) {
	get := redis.NewStringCmd(ctx, "hget", part.IDsKey(number/layout.IDsPerBlock), number%layout.IDsPerBlock)
	err := v.store.Redis.Do(ctx, get)
	return &holder{number, get.Val()}, err
}

// readNumbering reads a user's record, and who the id map has at the record's number.
// shared is set if that is another user, whose record has the same number or is damaged.
func (v *verifier) readNumbering(ctx context.Context, part layout.Partition, userID string) (c check, record layout.StoredRecord, shared bool, err error) {
	record, _, err = v.record(ctx, part, userID)
	if err != nil || record.Text == "" {
		return check{}, record, false, err
	}
	c = check{userID: userID, record: record.Text}
	c.holder, err = v.holder(ctx, part, record.Number)
	if err != nil || c.holder.userID == userID || c.holder.userID == "" {
		return c, record, false, err
	}
	other, known, err := v.record(ctx, part, c.holder.userID)
	return c, record, !known || other.Text != "" && other.Number == record.Number, err
}

func (v *verifier) recheckUnmapped(part layout.Partition, userID string) recheck {
	return recheck{part, func(ctx context.Context, _ *store.Program) (check, error) {
		c, record, shared, err := v.readNumbering(ctx, part, userID)
		if record.Text != "" && !shared {
			c.assertions = []assertion{
				assert("field", part.IDsKey(record.Number/layout.IDsPerBlock), record.Number%layout.IDsPerBlock, userID).
					orElse(InNumbers, "the id map does not lead to the user"),
			}
		}
		return c, err
	}}
}

// recheckShared repairs by giving the user a new number. The next pass puts it in
// the id map, and then sets their bits.
func (v *verifier) recheckShared(part layout.Partition, userID string) recheck {
	return recheck{part, func(ctx context.Context, _ *store.Program) (check, error) {
		c, record, shared, err := v.readNumbering(ctx, part, userID)
		if !shared || err != nil {
			return c, err
		}
		next := redis.NewIntCmd(ctx, "incr", part.NextKey())
		if v.repair {
			err = v.store.Redis.Do(ctx, next)
		}
		c.assertions = []assertion{
			assert("text", part.RecordKey(userID), strconv.AppendInt(record.Encode(), next.Val()-1, 10), "").
				orElse(InNumbers, fmt.Sprintf("user %q has the same number", c.holder.userID)),
		}
		return c, err
	}}
}
