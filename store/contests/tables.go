package contests

import (
	"cmp"
	"context"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/internal/layout"
)

const maxPage = 100

// Tables is a page of a period's tables.
type Tables struct {
	From, To days.Day
	Tiers    []TierSeats
	Nodes    []Standings
	PageInfo store.PageInfo
}

// TierSeats is how many seats were taken in a tier during one period.
type TierSeats struct {
	Tier           string
	Seats, Cohorts int
}

// Tables lists a period's groups by name, or its cohorts from the lowest tier up. With a
// tier it lists only that one's. It returns nil if there is no such period.
func (r Reader) Tables(ctx context.Context, choice PeriodChoice, tier *string, first int, after *string) (*Tables, error) {
	round, ok, err := r.round(ctx, choice)
	if err = cmp.Or(err, fault.Between("first", first, 1, maxPage)); !ok || err != nil {
		return nil, err
	}
	list, err := round.directory(ctx)
	if err == nil && tier != nil {
		list.only = new(0)
		*list.only, err = round.race.TierNumber(*tier)
	}
	scope, position := round.program.ID+":"+round.keys().String(), ""
	if err == nil && after != nil {
		position, err = layout.DecodeCursor(scope, *after)
	}
	if err != nil {
		return nil, err
	}
	tables, err := list.after(ctx, checkin.Table(position), first+1)
	if err != nil {
		return nil, err
	}
	page := &Tables{From: round.period.From, To: round.period.To, Tiers: list.tiers}
	page.PageInfo = store.PageInfo{HasNextPage: len(tables) > first, HasPreviousPage: after != nil}
	if tables = tables[:min(first, len(tables))]; len(tables) > 0 {
		page.PageInfo.StartCursor = new(layout.EncodeCursor(scope, string(tables[0])))
		page.PageInfo.EndCursor = new(layout.EncodeCursor(scope, string(tables[len(tables)-1])))
	}
	page.Nodes, err = r.standings(ctx, round, tables, choice.Viewer)
	return page, err
}

// directory lists a round's tables. Each is noted before its first user is written, so none is missing.
type directory struct {
	round
	tiers []TierSeats
	// only limits a league's list to one tier.
	only *int
}

func (r round) directory(ctx context.Context) (directory, error) {
	d := directory{round: r}
	if r.race.League == nil {
		return d, nil
	}
	seats := redis.NewMapStringStringCmd(ctx, "hgetall", r.home().SeatsKey(r.keys()))
	err := r.program.Store.Redis.Do(ctx, seats)
	for i, name := range r.race.League.Tiers {
		tier := TierSeats{Tier: name}
		tier.Cohorts, _ = strconv.Atoi(seats.Val()[strconv.Itoa(i)])
		tier.Seats, _ = strconv.Atoi(seats.Val()[strconv.Itoa(i)+":all"])
		d.tiers = append(d.tiers, tier)
	}
	return d, err
}

// after returns up to limit tables that follow one. The empty name stands for the start.
func (d directory) after(ctx context.Context, last checkin.Table, limit int) (tables []checkin.Table, err error) {
	switch d.race.Among {
	case checkin.AmongGroup:
		groups := redis.NewStringSliceCmd(ctx, "zrangebylex", d.home().GroupsKey(d.keys()), "("+string(last), "+", "limit", 0, limit)
		err = d.program.Store.Redis.Do(ctx, groups)
		for _, group := range groups.Val() {
			tables = append(tables, checkin.Table(group))
		}
	case checkin.AmongLeague:
		tier, cohort := last.Cohort()
		for tier, cohort = max(tier, 0), max(cohort, 0); tier < len(d.tiers); tier, cohort = tier+1, 0 {
			for ; cohort < d.tiers[tier].Cohorts && len(tables) < limit && (d.only == nil || *d.only == tier); cohort++ {
				tables = append(tables, checkin.Cohort(tier, cohort+1))
			}
		}
	case checkin.AmongEveryone:
		tables = []checkin.Table{""}
	}
	return tables, err
}

// allTables returns every table of the round.
func (r round) allTables(ctx context.Context) (all []checkin.Table, err error) {
	const step = 1000
	d, err := r.directory(ctx)
	for last := checkin.Table(""); err == nil; last = all[len(all)-1] {
		var some []checkin.Table
		some, err = d.after(ctx, last, step)
		if all = append(all, some...); len(some) < step {
			break
		}
	}
	return all, err
}
