package demo

import (
	"cmp"

	"daymark/checkin"
	"daymark/checkin/days"
)

const (
	categoryOrders   = "orders"
	categoryRefunds  = "refunds"
	categoryGoodwill = "goodwill"
)

// addShop gives the rules things to spend points on, and an end to those that are not spent.
func addShop(p *checkin.Program) {
	item := func(name string) checkin.Reward {
		return checkin.Reward{Items: []checkin.Item{{Name: name, Quantity: 1}}}
	}
	p.Categories, p.PointsExpireMonths = []string{categoryOrders, categoryRefunds, categoryGoodwill}, new(3)
	p.Gifts = append(p.Gifts,
		checkin.Gift{Key: "coffee", Name: "A coffee", Every: checkin.AnyTime, Price: 150, Reward: item("Coffee")},
		checkin.Gift{Key: "mug", Name: "A Daymark mug", Every: checkin.Once, Price: 500, Stock: new(250), Reward: item("Mug")},
		checkin.Gift{Key: "wheel", Name: "Lucky wheel", Every: checkin.Interval(days.UnitDay), Price: 5, NeedsCheckIn: true, Prizes: []checkin.GiftPrize{
			{Key: "Try again", Weight: 600},
			{Key: "5 points", Weight: 300, Reward: &checkin.Reward{Points: 5}},
			{Key: "20 points", Weight: 98, Reward: &checkin.Reward{Points: 20}},
			{Key: "Headphones", Weight: 2, Stock: new(20), Reward: new(item("Headphones"))},
		}},
	)
}

// shop is the part of a visit in which the user spends points, or places an order that earns some.
func (h habit) shop(user *checkin.User) (err error) {
	claim := func(gift string, chance float64) {
		if h.shopping.Float64() < chance {
			_, claimErr := user.Claim(checkin.Order{Gift: gift, Keyed: true}, h.gone)
			err = cmp.Or(err, claimErr)
		}
	}
	adjust := func(category string, points int, chance float64) {
		if h.shopping.Float64() < chance {
			_, adjustErr := user.Adjust(checkin.Adjustment{Points: points, Category: &category})
			err = cmp.Or(err, adjustErr)
		}
	}
	claim("wheel", 0.15)
	claim("coffee", 0.02)
	claim("mug", 0.015)
	adjust(categoryOrders, 20+10*h.shopping.IntN(10), 0.03)
	adjust(categoryRefunds, -40, 0.002)
	return err
}
