package transfer

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store/internal/layout"
)

// PlayedUser is a user whose days were played through the rules outside the store.
type PlayedUser struct {
	ID     string
	Record checkin.Record
	// Events holds all that the rules reported on the way, oldest first.
	Events    []checkin.Event
	Movements []checkin.Movement
}

// AddPlayed takes all of a program's users at once. It gives them the histories,
// and the program the daily totals and the ledger, that their commits would have left.
func (l *Loader) AddPlayed(ctx context.Context, users []PlayedUser) error {
	sums := map[days.Day]map[string]int64{}
	ledger := map[string]int64{}
	for _, user := range users {
		for _, movement := range user.Movements {
			field, points := layout.LedgerEntry(movement)
			ledger[field] += points
		}
		history, err := l.historyOf(user.Events)
		if err != nil {
			return err
		}
		if err := l.AddArchived(ctx, User{ID: user.ID, Record: user.Record, History: history}); err != nil {
			return err
		}
		for _, event := range user.Events {
			for _, increment := range layout.IncrementsOf(event) {
				if sums[increment.Day] == nil {
					sums[increment.Day] = map[string]int64{}
				}
				sums[increment.Day][increment.Field] += increment.By
			}
		}
	}
	for _, day := range slices.Sorted(maps.Keys(sums)) {
		if err := l.AddKey(ctx, TotalsKey(day, sums[day])); err != nil {
			return err
		}
	}
	return l.AddKey(ctx, Key{Name: layout.LedgerName, Fields: fieldsOfSums(ledger)})
}

// AddGone takes the counts of the stock that played users have claimed.
func (l *Loader) AddGone(ctx context.Context, gone checkin.Gone) error {
	counts := map[string]int64{}
	for article, count := range gone {
		counts[layout.StockField(article)] = int64(count)
	}
	return l.AddKey(ctx, Key{Name: layout.StockName, Fields: fieldsOfSums(counts)})
}

// historyOf returns the entries for the latest events, newest first.
func (l *Loader) historyOf(events []checkin.Event) (history []string, err error) {
	for i := len(events) - 1; i >= 0 && len(history) < l.program.HistoryLength; i-- {
		entry, err := layout.EncodeHistoryEntry(events[i], l.program.Lineage(), strconv.Itoa(i))
		if err != nil {
			return nil, err
		}
		history = append(history, entry)
	}
	return history, nil
}
