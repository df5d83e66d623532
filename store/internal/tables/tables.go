// Package tables is the part of a user's write that reaches outside their partition: it
// seats them at a contest's tables, and takes an erased user out of its results.
package tables

import (
	"context"
	_ "embed"

	"daymark/checkin"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

//go:embed strike.lua
var strikeSource string

var strikeScript = conn.NewScript(strikeSource)

// Home is where a program's contests keep what all its partitions share.
type Home struct {
	Redis *conn.Conn
	Seats *Seats
	Part  layout.Partition
}

// Prepare comes between a rule and its commit. If the commit never follows, a seat stays
// empty, or the erasure is tried again, so neither step needs undoing.
func (h Home) Prepare(ctx context.Context, before *checkin.Record, user *checkin.User) error {
	if user.Erasing || user.WrittenAt.IsZero() {
		return h.strikeAll(ctx, before, user.UserID)
	}
	for _, request := range user.SeatRequests() {
		table, err := h.seat(ctx, request, user.UserID)
		if err != nil {
			return err
		}
		user.Seat(request, table)
	}
	return nil
}

func (h Home) strikeAll(ctx context.Context, record *checkin.Record, userID string) error {
	for _, c := range record.Contests {
		for period, table := range c.Tables() {
			if err := h.Strike(ctx, layout.Round{Contest: c.Contest, Period: period}, table, userID); err != nil {
				return err
			}
		}
	}
	return nil
}

// Strike takes a user's id out of a final table, and leaves their place empty.
func (h Home) Strike(ctx context.Context, round layout.Round, table checkin.Table, userID string) error {
	call := strikeScript.Call(ctx, []string{h.Part.ResultsKey(round)}, string(table), layout.FinalID(userID), layout.FinalID(""))
	return h.Redis.EvalConfirmed(ctx, strikeScript, call)
}
