package stock

import (
	"context"
	"fmt"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/internal/layout"
)

// Claim takes a gift, unless its price is above maxPrice.
func Claim(ctx context.Context, s *store.Store, call store.Call, gift string, maxPrice *int) (*store.Result, error) {
	order := checkin.Order{Gift: gift, MaxPrice: maxPrice, Keyed: call.IdempotencyKey != nil}
	var c claim
	result, err := s.WritePermitted(ctx, store.Change{
		Call: call, Mutation: "claim", Arguments: gift + store.PriceArgument(maxPrice),
		Prepare: func(p *store.Program) { c.program = p },
		Rule:    func(u *checkin.User) (checkin.Outcome, error) { return c.try(ctx, u, order) },
		Extend: func(commit *store.Commit) error {
			if c.held != nil && commit.User.Changed {
				c.held.commitWith(commit)
			}
			return nil
		},
	}, checkin.ActionClaim)
	if c.held != nil && fault.CodeOf(err) != fault.Unavailable {
		// The answer stands if this fails, and the Returner closes it. After an outage the
		// reservation is left for a retry to find.
		_ = c.held.close(context.WithoutCancel(ctx))
	}
	if err == nil && result.Status == checkin.StatusSoldOut && !order.Keyed {
		return unlessTaken(ctx, s, result, order)
	}
	return result, err
}

// claim is the state of one call across its attempts.
type claim struct {
	program *store.Program
	held    *reservation
}

func (c *claim) try(ctx context.Context, u *checkin.User, order checkin.Order) (checkin.Outcome, error) {
	quote, err := u.QuoteClaim(order)
	if quote.Status != checkin.StatusClaimed {
		return checkin.Outcome{Status: quote.Status}, err
	}
	limits := limitsOf(quote)
	// A retry finds the reservation of the same claim under the same stock.
	id := layout.Digest(c.program.Generation(), u.UserID, quote.Occasion(), fmt.Sprint(limits))
	if err := c.letGoUnlessUsable(ctx, id); err != nil {
		return checkin.Outcome{}, err
	}
	prize, _ := quote.Pick(nil)
	if quote.Gift.Stock == nil && (len(quote.Prizes) == 0 || quote.Prizes[0].Stock == nil) {
		return u.Take(quote, prize), nil
	}
	r, err := reserve(ctx, c.program, id, u.UserID, limits)
	if r == nil {
		return checkin.Outcome{Status: checkin.StatusSoldOut}, err
	}
	if len(r.fields) > 0 {
		c.held = r
	}
	if r.prize > 0 {
		prize = &quote.Prizes[r.prize-1]
	}
	return u.Take(quote, prize), nil
}

// letGoUnlessUsable closes an earlier attempt's reservation if it is for another claim, or has its verdict.
func (c *claim) letGoUnlessUsable(ctx context.Context, id string) error {
	if c.held == nil {
		return nil
	}
	if c.held.id == id {
		if verdict, err := c.held.verdict(ctx); verdict == "" {
			return err
		}
	}
	err := c.held.close(ctx)
	c.held = nil
	return err
}

// limitsOf lists the gift and then the prizes that the claim can win, as reserve.lua takes them.
func limitsOf(quote checkin.ClaimQuote) (limits []any) {
	add := func(prize string, stock *int) {
		limits = append(limits, layout.StockField(checkin.Article{Gift: quote.Gift.Key, Prize: prize}), "")
		if stock != nil {
			limits[len(limits)-1] = *stock
		}
	}
	add("", quote.Gift.Stock)
	for _, prize := range quote.Prizes {
		if add(prize.Key, prize.Stock); prize.Stock == nil {
			break
		}
	}
	return limits
}

// unlessTaken keeps a double click from telling the winner of the last unit that it is
// sold out. With an idempotency key, the receipt does that.
func unlessTaken(ctx context.Context, s *store.Store, soldOut *store.Result, order checkin.Order) (*store.Result, error) {
	u, err := s.User(ctx, soldOut.User.Program.ID, soldOut.User.UserID)
	if err != nil {
		return nil, err
	}
	if next, _ := u.NextClaimAt(order.Gift); next != nil {
		soldOut.Status, soldOut.User = checkin.StatusAlreadyClaimed, u
	}
	return soldOut, nil
}
