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
	u.trade(Reward{Points: -q.Gift.Price}, Event{Reason: new(ReasonGiftPurchase), Gift: &q.Gift.Key, Occasion: occasion})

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
