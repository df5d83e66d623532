package naive

import "daymark/checkin"

// chooseShop adds a third gift, which may be anything from an article to a wheel.
func (g *game) chooseShop(p *checkin.Program) {
	p.Categories = pick(g, nil, []string{"orders", "a + b 小"})
	p.PointsExpireMonths = pick(g, p.PointsExpireMonths, nil, new(0), new(0), new(0), new(1), new(12))
	paying := func(points int) *checkin.Reward { return &checkin.Reward{Points: points, Items: []checkin.Item{}} }
	wheel := checkin.Gift{
		Key: Wheel, Every: pick[checkin.Interval](g, "ANY_TIME", "ANY_TIME", "ONCE", "HOUR_1"), Price: pick(g, 0, 4, 12),
		Reward: *paying(1), NeedsCheckIn: g.oneIn(4), Stock: pick(g, nil, nil, new(1), new(6)),
		Prizes: some(g,
			checkin.GiftPrize{Key: "blank", Weight: 2},
			checkin.GiftPrize{Key: "few", Weight: 5, Stock: new(2), Reward: paying(9)},
			checkin.GiftPrize{Key: "more", Weight: 1, Stock: pick(g, nil, new(4)), Reward: paying(3)}),
	}
	wheel.Reward.Freezes = min(p.MaxFreezes, pick(g, 0, 0, 1))
	if wheel.Every == "ANY_TIME" {
		wheel.Price = 12
	}
	p.Gifts = append(p.Gifts, wheel)
}

// file may give an adjustment a category and a reference, or make it the repeat of an earlier one.
func (g *game) file(user *User, action Action) Action {
	if len(g.Program.Categories) > 0 && g.oneIn(2) {
		action.Category = new(pick(g, g.Program.Categories...))
	}
	if g.oneIn(2) {
		return action
	}
	action.Reference = new(pick(g, "1", "01", "order:{2}", "注文"))
	if earlier, used := user.references[*action.Reference]; used {
		return earlier
	}
	return action
}
