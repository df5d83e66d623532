package boards

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"daymark/checkin"
	"daymark/store/internal/layout"
)

// cohort is a league's open table. Its sets only say who sits at it, and their records give
// the order. One read of both serves its size, its pages and its ranks.
type cohort struct {
	once sync.Once
	// standings is sorted, and users is by id.
	standings []layout.Standing
	users     map[string]listed
	err       error
}

// wholeCohort reads the cohort at the first call.
func (r ranking) wholeCohort(ctx context.Context) (*cohort, error) {
	c := r.cohort
	c.once.Do(func() { c.err = c.read(ctx, r) })
	return c, c.err
}

// read leaves out a user whose record is damaged, so that the others' period can close.
func (c *cohort) read(ctx context.Context, r ranking) error {
	_, seated, err := r.nearInSets(ctx, window{pivot: layout.FirstStanding, after: checkin.MaxPlaces})
	if err != nil || len(seated) == 0 {
		return err
	}
	userIDs := r.usersOf(seated)
	texts, err := r.reader.records.Ask(ctx, r.program, userIDs...)
	c.users = make(map[string]listed, len(texts))
	for i, text := range texts {
		record, skimErr := layout.SkimRecord(userIDs[i], text)
		if errors.Is(skimErr, checkin.ErrDamaged) {
			r.reader.store.Log.ErrorContext(ctx, "a league's table leaves out a user; run daymark verify", "program", r.program.ID, "error", skimErr)
			continue
		}
		err = cmp.Or(err, skimErr)
		if standing, ranked := r.atTable(userIDs[i], &record); ranked {
			c.standings = append(c.standings, standing)
			c.users[userIDs[i]] = listed{standing, record.DisplayName, record.OwnZone}
		}
	}
	slices.Sort(c.standings)
	return err
}

func (c *cohort) lookUp(userIDs []string) (users []listed) {
	for _, userID := range userIDs {
		if user, ranked := c.users[userID]; ranked {
			users = append(users, user)
		}
	}
	return users
}

func (c *cohort) countBefore(standings []layout.Standing) (counts []int) {
	for _, standing := range standings {
		count, _ := slices.BinarySearch(c.standings, standing)
		counts = append(counts, count)
	}
	return counts
}
