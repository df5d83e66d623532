package checkin

import (
	"cmp"
	"fmt"

	"daymark/checkin/fault"
)

// Order asks for a gift.
type Order struct {
	Gift string
	// MaxPrice is the price that the user agreed to, if any.
	MaxPrice *int
	// Keyed says that the call has an idempotency key.
	Keyed bool
}

// ClaimQuote is what a claim would answer if stock were no matter. All users share
// the stock, so the store takes it between QuoteClaim and Take.
type ClaimQuote struct {
	Status Status
	Gift   Gift
	// Prizes is in the order of the user's draw: they win the first that is left.
	Prizes []GiftPrize

	claim  Claim
	ticket ticket
}

// Occasion tells this claim from any other that the user can make.
func (q ClaimQuote) Occasion() string {
	return fmt.Sprintf("%s %d %s", q.ticket.day, q.ticket.turn, q.Gift.Key)
}

// QuoteClaim settles the user, and changes nothing else.
func (u *User) QuoteClaim(order Order) (ClaimQuote, error) {
	u.Settle()
	index, err := u.Program.giftIndex(order.Gift)
	if err = cmp.Or(err, checkOptional("maxPrice", order.MaxPrice, 0, MaxBalance)); err != nil {
		return ClaimQuote{}, err
	}
	gift := u.Program.Gifts[index]
	if gift.Every == AnyTime && !order.Keyed {
		return ClaimQuote{}, fault.Invalid("idempotencyKey", "is needed for the gift %q, which a retry would buy again", gift.Key)
	}
	q := ClaimQuote{Status: u.claimStatus(gift, order.MaxPrice), Gift: gift}
	if q.Status != StatusClaimed {
		return q, nil
	}
	q.ticket = ticket{list: "gifts", index: index, turn: u.Purchases, began: u.Began}
	if gift.Every != AnyTime {
		q.claim = u.claimFor(gift)
		q.ticket.day, q.ticket.turn = q.claim.Day, q.claim.Hours
	}
	q.Prizes = u.drawPrizes(gift, q.ticket)
	return q, nil
}

func (u *User) claimStatus(gift Gift, maxPrice *int) Status {
	room := u.fitting(gift.Reward)
	switch {
	case !u.openOn(u.Today):
		return StatusClosed
	case !u.qualifies(gift.Tag):
		return StatusNotEligible
	case u.claimedUntil(gift) != nil:
		return StatusAlreadyClaimed
	case gift.NeedsCheckIn && !u.CheckedInToday():
		return StatusNotCheckedIn
	case gift.Price > 0 && (room.Freezes < gift.Reward.Freezes || room.MakeUpCards < gift.Reward.MakeUpCards):
		return StatusNoRoom
	case maxPrice != nil && gift.Price > *maxPrice:
		return StatusOfferChanged
	case !u.affords(gift.Price):
		return StatusNotEnoughPoints
	default:
		return StatusClaimed
	}
}

// Take charges and pays a claim that was quoted as CLAIMED. The prize is nil for a gift that has none.
func (u *User) Take(q ClaimQuote, prize *GiftPrize) Outcome {
	var occasion string
	if q.Gift.Every == AnyTime {
		// A restore sets this number back, so the events' ids come from the idempotency key.
		u.Purchases++
	} else {
		u.noteClaim(q.claim)
		occasion = q.Occasion()
	}
	price := Reward{Points: -q.Gift.Price}
	u.credit(LedgerPurchase, "", price)
	u.reportBalance(price, Event{Reason: new(ReasonGiftPurchase), Gift: &q.Gift.Key, Occasion: occasion})

	outcome, rewards := Outcome{Status: StatusClaimed}, []Reward{u.draw(q.Gift.Reward, q.ticket)}
	if prize != nil {
		outcome.Prize = &prize.Key
		if prize.Reward != nil {
			rewards = append(rewards, u.draw(*prize.Reward, q.ticket.forPrize("points", q.Gift, *prize)))
		}
	}
	earned := u.PointsEarned
	outcome.Reward = u.pay(rewards...)
	if q.Gift.Price > 0 {
		u.PointsEarned = earned // No place on the POINTS board is for sale.
	}
	u.report(Event{Type: EventClaimed, Gift: &q.Gift.Key, Prize: outcome.Prize, Reward: outcome.Reward, Occasion: occasion})
	u.touch()
	return outcome
}

// Article names what has a stock: a gift, or one of its prizes.
type Article struct{ Gift, Prize string }

// Gone counts the units of each article that have left its stock.
type Gone map[Article]int

// Left returns what remains of a stock, or nil if there is no limit.
func (g Gone) Left(article Article, stock *int) *int {
	if stock == nil {
		return nil
	}
	return new(max(0, *stock-g[article]))
}

// Pick returns the prize that the claim wins, if there are any, and false if it is sold out.
func (q ClaimQuote) Pick(gone Gone) (*GiftPrize, bool) {
	lasts := func(prize string, stock *int) bool { return stock == nil || gone[Article{q.Gift.Key, prize}] < *stock }
	if !lasts("", q.Gift.Stock) {
		return nil, false
	}
	for _, prize := range q.Prizes {
		if lasts(prize.Key, prize.Stock) {
			return &prize, true
		}
	}
	return nil, len(q.Prizes) == 0
}

// Claim is a whole claim for a caller that holds the counts in memory, as the demo does.
func (u *User) Claim(order Order, gone Gone) (Outcome, error) {
	q, err := u.QuoteClaim(order)
	if q.Status != StatusClaimed {
		return Outcome{Status: q.Status}, err
	}
	prize, left := q.Pick(gone)
	if !left {
		return Outcome{Status: StatusSoldOut}, nil
	}
	if q.Gift.Stock != nil {
		gone[Article{Gift: q.Gift.Key}]++
	}
	if prize != nil && prize.Stock != nil {
		gone[Article{q.Gift.Key, prize.Key}]++
	}
	return u.Take(q, prize), nil
}
