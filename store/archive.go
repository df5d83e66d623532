package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store/internal/layout"
)

// Archive takes all that cannot be derived: first the origins, and then each
// program, followed by what belongs to it.
type Archive interface {
	Origins(origins []string) error
	Program(p ArchivedProgram) error
	User(user ArchivedUser) error
	Totals(totals DayTotals) error
	ShortLived(key ShortLived) error
}

// ArchivedProgram is a program apart from the Redis that held it.
type ArchivedProgram struct {
	Rules checkin.Program
	// Generation is set only if the program's short-lived keys follow.
	Generation string
	// TotalsFrom is nil for a program that has no daily totals yet.
	TotalsFrom *days.Day
	Changes    []checkin.ProgramChange
}

// ArchivedUser is a user's record, and their history as it is stored, newest first.
type ArchivedUser struct {
	ID      string
	Record  checkin.Record
	History []string
}

// DayTotals is a day's totals, added up over all partitions.
type DayTotals struct {
	Day  days.Day         `json:"date"`
	Sums map[string]int64 `json:"sums"`
}

// Archive passes on every stored program, while writes go on. It goes past one
// whose definition is damaged, and returns the reasons as leftOut.
func (s *Store) Archive(ctx context.Context, to Archive) (leftOut, err error) {
	programs, leftOut := s.StoredPrograms(ctx)
	if leftOut != nil && (len(programs) == 0 || !onlyDamaged(leftOut)) {
		return nil, leftOut
	}
	// The origins are read second. If Redis is emptied in between, the walk fails.
	origins, err := s.Origins(ctx)
	if err != nil {
		return nil, err
	}
	if err := to.Origins(origins); err != nil {
		return nil, err
	}
	for _, p := range programs {
		if err := p.archive(ctx, to); err != nil {
			return nil, fmt.Errorf("program %q: %w", p.ID, err)
		}
	}
	return leftOut, nil
}

// onlyDamaged reports whether every error in a tree of joined ones is about a
// damaged definition. A program of another release is sound, so it is not left out.
func onlyDamaged(err error) bool {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return !slices.ContainsFunc(joined.Unwrap(), func(err error) bool { return !onlyDamaged(err) })
	}
	_, unreadable := errors.AsType[*UnreadableError](err)
	return unreadable && !ofAnotherRelease(err)
}

func (p *Program) archive(ctx context.Context, to Archive) error {
	changes := redis.NewStringCmd(ctx, "hget", p.Store.Keys.ChangesKey(), p.ID)
	if err := p.Store.Redis.Do(ctx, changes); err != nil {
		return err
	}
	if err := to.Program(p.archived(changes.Val())); err != nil {
		return err
	}
	if err := p.archiveUsers(ctx, to); err != nil {
		return err
	}
	if err := p.archiveTotals(ctx, to); err != nil {
		return err
	}
	_, err := p.Current(ctx)
	return err
}

// archived takes the list of changes as it is stored.
func (p *Program) archived(changes string) ArchivedProgram {
	a := ArchivedProgram{Rules: *p.Program, TotalsFrom: new(p.TotalsFrom())}
	// A list that is missing or damaged is no reason to go without the users.
	_ = json.Unmarshal([]byte(changes), &a.Changes)
	return a
}

func (p *Program) archiveUsers(ctx context.Context, to Archive) error {
	var batch []ArchivedUser
	err := p.Records(ctx, func(userID string, record checkin.Record) (err error) {
		user := ArchivedUser{ID: userID, Record: record}
		if p.HistoryLength == 0 {
			return to.User(user)
		}
		batch = append(batch, user)
		if len(batch) == layout.IDsPerBlock {
			batch, err = nil, p.archiveWithHistory(ctx, batch, to)
		}
		return err
	})
	if err != nil {
		return err
	}
	return p.archiveWithHistory(ctx, batch, to)
}

// archiveWithHistory reads the histories, and then the records again. A user whose
// record has changed is read once more, so that both are of the same moment.
func (p *Program) archiveWithHistory(ctx context.Context, users []ArchivedUser, to Archive) error {
	for len(users) > 0 {
		histories, records := make([]*redis.StringSliceCmd, len(users)), make([]*redis.StringCmd, len(users))
		err := p.Store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
			for i, user := range users {
				part := p.PartitionOf(user.ID)
				histories[i] = pipe.LRange(ctx, part.HistoryKey(user.ID), 0, int64(p.HistoryLength-1))
				records[i] = pipe.Get(ctx, part.RecordKey(user.ID))
			}
		})
		if err != nil {
			return err
		}
		var changed []ArchivedUser
		for i, user := range users {
			current, err := layout.DecodeRecord(user.ID, records[i].Val())
			switch {
			case err != nil, current.Text == "", current.Erasing:
			case slices.Equal(current.Encode(), user.Record.Encode()):
				user.History = histories[i].Val()
				err = to.User(user)
			default:
				changed = append(changed, ArchivedUser{ID: user.ID, Record: current.Record})
			}
			if err != nil {
				return err
			}
		}
		users = changed
	}
	return nil
}

// archiveTotals finds the days by their keys, so that it depends on no clock.
func (p *Program) archiveTotals(ctx context.Context, to Archive) error {
	days := map[days.Day]bool{}
	err := p.ScanKeys(ctx, func(keys []string) error {
		for _, key := range keys {
			_, name := layout.SplitKey(key)
			if day, ok := totalsDay(name); ok {
				days[day] = true
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, day := range slices.Sorted(maps.Keys(days)) {
		hashes := make([]*redis.MapStringStringCmd, len(p.Parts))
		err := p.Store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
			for i, part := range p.Parts {
				hashes[i] = pipe.HGetAll(ctx, part.TotalsKey(day))
			}
		})
		if err != nil {
			return fmt.Errorf("the totals of %s: %w", day, err)
		}
		totals := DayTotals{Day: day, Sums: map[string]int64{}}
		for _, hash := range hashes {
			if err := totals.add(hash.Val()); err != nil {
				return err
			}
		}
		if err := to.Totals(totals); err != nil {
			return err
		}
	}
	return nil
}

// totalsDay returns the day whose totals a key of that name holds, if it holds any.
func totalsDay(name string) (days.Day, bool) {
	digits, marked := strings.CutPrefix(name, layout.TotalsMark)
	if !marked {
		return 0, false
	}
	day, err := strconv.Atoi(digits)
	return days.Day(day), err == nil
}

func (t DayTotals) add(hash map[string]string) error {
	for field, text := range hash {
		sum, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return fmt.Errorf("the totals of %s are damaged: %.64q holds %.64q", t.Day, field, text)
		}
		t.Sums[field] += sum
	}
	return nil
}
