package checkin

import (
	"cmp"

	"daymark/checkin/fault"
)

const (
	maxGiftName = 100
	maxPrizes   = 20
	maxWeight   = 1_000_000
)

func (p *Program) checkGift(field string, gift Gift) error {
	if !gift.Every.known() {
		return fault.Invalid(field+".every", "%.64q is not an interval", gift.Every)
	}
	prizeKeys := keys{}
	err := cmp.Or(
		checkText(field+".name", gift.Name, 0, maxGiftName),
		p.checkCondition(field+".tag", gift.Tag),
		p.checkReward(field+".reward", gift.Reward),
		fault.Between(field+".price", gift.Price, 0, maxAmount),
		checkOptional(field+".stock", gift.Stock, 0, maxAmount),
		checkList(field+".prizes", gift.Prizes, maxPrizes, func(field string, prize GiftPrize) error {
			return cmp.Or(prizeKeys.add(field, "prize", prize.Key), p.checkGiftPrize(field, prize))
		}),
	)
	paysSomething := gift.pays(func(reward Reward) bool { return !reward.empty() })
	switch {
	case err != nil:
		return err
	case !paysSomething && len(gift.Prizes) > 0:
		return fault.Invalid(field+".prizes", "are all blanks; give one of them a reward")
	case !paysSomething && gift.Price > 0:
		return fault.Invalid(field+".reward", "is empty, so users would pay for nothing; give the gift a reward or prizes")
	case gift.Price > 0 && gift.Reward.Freezes > p.MaxFreezes:
		return fault.Invalid(field+".reward.freezes", "%d would never fit while maxFreezes is %d", gift.Reward.Freezes, p.MaxFreezes)
	case gift.Every == AnyTime && gift.Price == 0:
		return fault.Invalid(field+".price", "must be above 0 for a gift that can be claimed at %s", AnyTime)
	case gift.Every == AnyTime && gift.mints():
		return fault.Invalid(field+".price", "%d is no more than a claim pays on average, now or once some prizes have run out, so users could make points without end", gift.Price)
	default:
		return nil
	}
}

func (p *Program) checkGiftPrize(field string, prize GiftPrize) error {
	return cmp.Or(
		fault.Between(field+".weight", prize.Weight, 1, maxWeight),
		checkOptional(field+".stock", prize.Stock, 0, maxAmount),
		p.checkReward(field+".reward", prize.reward()),
	)
}

func (p GiftPrize) reward() Reward {
	if p.Reward == nil {
		return Reward{}
	}
	return *p.Reward
}

// mints reports whether a claim's mean points can reach the price. They are highest
// once every prize that loses the user points, and can run out, has run out.
func (g Gift) mints() bool {
	fixed := g.Reward.twiceMeanPoints() - 2*int64(g.Price)
	if len(g.Prizes) == 0 {
		return fixed >= 0
	}
	var gain, weight int64
	for _, prize := range g.Prizes {
		if own := fixed + prize.reward().twiceMeanPoints(); own >= 0 || prize.Stock == nil {
			gain, weight = gain+own*int64(prize.Weight), weight+int64(prize.Weight)
		}
	}
	return weight > 0 && gain >= 0
}

// twiceMeanPoints is doubled so that it stays a whole number.
func (r Reward) twiceMeanPoints() int64 {
	if r.drawn() {
		return int64(r.Points) + int64(*r.PointsUpTo)
	}
	return 2 * int64(r.Points)
}
