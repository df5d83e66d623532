package transfer

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store"
	"daymark/store/internal/layout"
)

func archiveUsers(ctx context.Context, p *store.Program, to Archive) error {
	rows := slices.DeleteFunc(layout.KeptRows(layout.OfUser), func(row layout.Row) bool {
		return row.Name == layout.RecordName || row.Name == layout.HistoryName && p.HistoryLength == 0
	})
	var batch []string
	err := p.Records(ctx, func(userID string, record checkin.Record) (err error) {
		if len(rows) == 0 {
			return to.User(User{ID: userID, Record: record})
		}
		batch = append(batch, userID)
		if len(batch) == layout.IDsPerBlock {
			batch, err = nil, archiveWithKeys(ctx, p, batch, rows, to)
		}
		return err
	})
	if err != nil {
		return err
	}
	return archiveWithKeys(ctx, p, batch, rows, to)
}

// userReading is a user's keys, between two readings of their record.
type userReading struct {
	userID        string
	before, after *redis.StringCmd
	keys          []*source
}

// archiveWithKeys reads a user again if their record changed while their keys were
// read, so that all are of the same moment.
func archiveWithKeys(ctx context.Context, p *store.Program, userIDs []string, rows []layout.Row, to Archive) error {
	for len(userIDs) > 0 {
		readings := make([]userReading, len(userIDs))
		err := p.Store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
			for i, userID := range userIDs {
				readings[i] = askForUser(ctx, pipe, p.PartitionOf(userID), userID, rows)
			}
		})
		if err != nil {
			return err
		}
		userIDs = nil
		for _, r := range readings {
			if r.before.Val() != r.after.Val() {
				userIDs = append(userIDs, r.userID)
			} else if err := r.pass(p.HistoryLength, to); err != nil {
				return err
			}
		}
	}
	return nil
}

func askForUser(ctx context.Context, pipe redis.Pipeliner, part layout.Partition, userID string, rows []layout.Row) userReading {
	r := userReading{userID: userID, before: pipe.Get(ctx, part.RecordKey(userID))}
	for _, row := range rows {
		key := &source{key: part.UserKey(row.Name, userID), row: row, as: Key{Name: layout.Bare.UserKey(row.Name, userID)}}
		key.ask(ctx, pipe, wholeKey)
		r.keys = append(r.keys, key)
	}
	r.after = pipe.Get(ctx, part.RecordKey(userID))
	return r
}

func (r userReading) pass(historyLength int, to Archive) error {
	record, err := layout.DecodeRecord(r.userID, r.after.Val())
	if err != nil || record.Text == "" || record.Erasing {
		return err
	}
	user := User{ID: r.userID, Record: record.Record}
	var others []Key
	for _, key := range r.keys {
		_ = key.pass(func(k Key) error {
			if key.row.Name == layout.HistoryName {
				user.History = append(user.History, k.Fields...)
			} else {
				others = append(others, k)
			}
			return nil
		})
	}
	user.History = user.History[:min(len(user.History), historyLength)]
	err = to.User(user)
	for i := 0; err == nil && i < len(others); i++ {
		err = to.Key(others[i])
	}
	return err
}
