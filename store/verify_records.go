package store

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"daymark/internal/checkin"
)

// checkRecords finds each record by its key alone, and checks that the id map and
// the next number lead to it. The rest of the pass goes by those.
func (v *verifier) checkRecords(ctx context.Context, inventories map[partition]*inventory) error {
	p := v.program.Load()
	var sharing []string
	err := p.scanKeys(ctx, func(keys []string) error {
		userIDs := map[partition][]string{}
		for _, key := range keys {
			part, name := splitKey(key)
			if userID, ok := strings.CutPrefix(name, recordMark); ok && part == p.partitionOf(userID) {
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
	var nexts, renumberings []suspicion
	for part, s := range inventories {
		if v.readable(part.nextKey()) {
			nexts = append(nexts, suspect(part, assertion{"next", part.nextKey(), s.least, "", InNumbers, "the next number is damaged, or one in use"}))
		}
	}
	if err := v.decideAll(ctx, nexts); err != nil {
		return err
	}
	for _, userID := range sharing {
		renumberings = append(renumberings, v.suspectShared(p.partitionOf(userID), userID))
	}
	return v.decideAll(ctx, renumberings)
}

// checkMapped returns the users whose number may be another's too. They can get a
// new one only once the next number is right.
func (v *verifier) checkMapped(ctx context.Context, s *inventory, userIDs []string) (sharing []string, err error) {
	records, err := v.records(ctx, s.part, userIDs)
	if err != nil {
		return nil, err
	}
	holders := make([]*redis.StringCmd, len(records))
	err = v.store.pipeline(ctx, func(pipe redis.Pipeliner) {
		for i, record := range records {
			if key := s.part.idsKey(record.number / idsPerBlock); record.text != "" && v.readable(key) {
				holders[i] = pipe.HGet(ctx, key, strconv.Itoa(record.number%idsPerBlock))
			}
		}
	})
	if err != nil {
		return nil, err
	}
	var suspicions []suspicion
	for i, record := range records {
		if record.text == "" {
			if err := v.checkMissing(ctx, s.part, userIDs[i]); err != nil {
				return nil, err
			}
			continue
		}
		s.least, s.spans[v.spanOf(record.number)] = max(s.least, record.number+1), true
		if holders[i] != nil && holders[i].Val() != userIDs[i] {
			suspicions = append(suspicions, v.suspectUnmapped(s.part, userIDs[i]))
			if holders[i].Val() != "" {
				sharing = append(sharing, userIDs[i])
			}
		}
	}
	return sharing, v.decideAll(ctx, suspicions)
}

// checkMissing tells a record that was just erased from a key of another type,
// which MGET reads as missing too.
func (v *verifier) checkMissing(ctx context.Context, part partition, userID string) error {
	err := v.store.do(ctx, redis.NewIntCmd(ctx, "strlen", part.recordKey(userID)))
	if redis.HasErrorPrefix(err, "WRONGTYPE") {
		v.foundDamaged(part.recordKey(userID), userID, "the record is not a string")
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
	err = v.store.do(ctx, reads...)
	for _, read := range reads {
		replies = append(replies, read.(*redis.StringSliceCmd).Val()...)
	}
	return replies, err
}

// records reads some of a partition's records. It reports a damaged one, and
// returns it as missing.
func (v *verifier) records(ctx context.Context, part partition, userIDs []string) ([]storedRecord, error) {
	keys := make([]any, len(userIDs))
	for i, userID := range userIDs {
		keys[i] = part.recordKey(userID)
	}
	texts, err := v.readMany(ctx, []any{"mget"}, keys)
	if err != nil {
		return nil, err
	}
	records := make([]storedRecord, len(userIDs))
	for i, userID := range userIDs {
		record, err := decodeRecord(userID, texts[i])
		if err == nil && record.OwnZone != "" {
			_, err = checkin.LoadZone(record.OwnZone)
		}
		if err == nil {
			records[i] = record
		} else {
			v.foundDamaged(part.recordKey(userID), userID, strings.TrimPrefix(err.Error(), fmt.Sprintf("user %q: ", userID)))
		}
	}
	return records, nil
}

// record reads one. It is not known if it is damaged.
func (v *verifier) record(ctx context.Context, part partition, userID string) (_ storedRecord, known bool, err error) {
	records, err := v.records(ctx, part, []string{userID})
	if err != nil {
		return storedRecord{}, false, err
	}
	return records[0], !v.isDamaged(part.recordKey(userID)), nil
}

func (v *verifier) holder(ctx context.Context, part partition, number int) (*holder, error) {
	get := redis.NewStringCmd(ctx, "hget", part.idsKey(number/idsPerBlock), number%idsPerBlock)
	err := v.store.do(ctx, get)
	return &holder{number, get.Val()}, err
}

// placing reads a user's record and who the id map has at its number. shared is
// set if that is another user, whose record has the number too or is damaged.
func (v *verifier) placing(ctx context.Context, part partition, userID string) (t trial, record storedRecord, shared bool, err error) {
	record, _, err = v.record(ctx, part, userID)
	if err != nil || record.text == "" {
		return trial{}, record, false, err
	}
	t = trial{userID: userID, record: record.text}
	if t.holder, err = v.holder(ctx, part, record.number); err != nil || t.holder.userID == userID || t.holder.userID == "" {
		return t, record, false, err
	}
	other, known, err := v.record(ctx, part, t.holder.userID)
	return t, record, !known || other.text != "" && other.number == record.number, err
}

func (v *verifier) suspectUnmapped(part partition, userID string) suspicion {
	return suspicion{part, func(ctx context.Context, _ *Program) (trial, error) {
		t, record, shared, err := v.placing(ctx, part, userID)
		if record.text != "" && !shared {
			t.assertions = []assertion{{
				"field", part.idsKey(record.number / idsPerBlock), record.number % idsPerBlock, userID,
				InNumbers, "the id map does not lead to the user",
			}}
		}
		return t, err
	}}
}

// suspectShared repairs by giving the user a new number. The next pass puts it in
// the id map, and then sets their bits.
func (v *verifier) suspectShared(part partition, userID string) suspicion {
	return suspicion{part, func(ctx context.Context, _ *Program) (trial, error) {
		t, record, shared, err := v.placing(ctx, part, userID)
		if !shared || err != nil {
			return t, err
		}
		next := redis.NewIntCmd(ctx, "incr", part.nextKey())
		if v.repair {
			err = v.store.do(ctx, next)
		}
		t.assertions = []assertion{{
			"text", part.recordKey(userID), strconv.AppendInt(record.Encode(), next.Val()-1, 10), "",
			InNumbers, fmt.Sprintf("user %q has the same number", t.holder.userID),
		}}
		return t, err
	}}
}
