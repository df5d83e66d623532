package tables

import (
	"context"
	_ "embed"
	"slices"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
	"daymark/store/internal/shared"
)

//go:embed seat.lua
var seatSource string

var seatScript = conn.NewScript(seatSource)

const (
	// Redis remembers the latest seats, so that a retry or a double click takes no second one.
	// It forgets them all at either of these limits, which at worst leaves a few seats empty.
	latestSeconds, latestSeats = 600, 10_000
	// seatsPerScript keeps one script under a millisecond.
	seatsPerScript = 200
)

// Seats gives out the seats of leagues. Those that are wanted at the same moment share a call.
type Seats = shared.Calls[homeRound, newcomer, int64]

type homeRound struct {
	home  layout.Partition
	round layout.Round
}

type newcomer struct {
	userID     string
	tier, size int
}

// NewSeats returns Seats, which all of a store's writes should share.
func NewSeats(redis *conn.Conn) *Seats {
	return shared.New(func(ctx context.Context, at homeRound, newcomers []newcomer) (cohorts []int64, err error) {
		keys := []string{at.home.SeatsKey(at.round), at.home.LatestSeatsKey(at.round)}
		for some := range slices.Chunk(newcomers, seatsPerScript) {
			args := append(make([]any, 0, 2+3*len(some)), latestSeconds, latestSeats)
			for _, n := range some {
				args = append(args, layout.LatestSeatField(n.tier, n.userID), n.tier, n.size)
			}
			call := seatScript.Call(ctx, keys, args...)
			if err := redis.EvalConfirmed(ctx, seatScript, call); err != nil {
				return nil, err
			}
			given, err := call.Int64Slice()
			if err != nil {
				return nil, err
			}
			cohorts = append(cohorts, given...)
		}
		return cohorts, nil
	})
}

// seat waits for the replicas, since a failover must not give a seat out twice or hide a table from closing.
func (h Home) seat(ctx context.Context, request checkin.SeatRequest, userID string) (checkin.Table, error) {
	round := layout.Round{Contest: request.Contest, Period: request.Period}
	if request.Group != "" {
		return request.Group, h.Redis.DoConfirmed(ctx, redis.NewIntCmd(ctx, "zadd", h.Part.GroupsKey(round), 0, string(request.Group)))
	}
	cohorts, err := h.Seats.Ask(ctx, homeRound{h.Part, round}, newcomer{userID, request.Tier, request.Size})
	if err != nil {
		return "", err
	}
	return checkin.Cohort(request.Tier, int(cohorts[0])), nil
}
