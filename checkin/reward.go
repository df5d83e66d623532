package checkin

import (
	"math"
)

// MaxBalance is the most points that a user can hold: GraphQL's Int has 32 bits.
const MaxBalance = math.MaxInt32

// Reward is what a cycle step, bonus, milestone or gift pays.
type Reward struct {
	Points  int    `json:"points"`
	Freezes int    `json:"freezes"`
	Items   []Item `json:"items"`
	// PointsUpTo makes the points a draw, from Points to this. It is nil in what was paid.
	PointsUpTo  *int `json:"pointsUpTo,omitempty"`
	MakeUpCards int  `json:"makeUpCards,omitempty"`
}

// Item is a thing that the app's own system hands out.
type Item struct {
	Name     string `json:"name"`
	Quantity int    `json:"quantity"`
}

func (r Reward) drawn() bool { return r.PointsUpTo != nil }

func (r Reward) empty() bool {
	return r.Points == 0 && r.Freezes == 0 && r.MakeUpCards == 0 && len(r.Items) == 0 && (!r.drawn() || *r.PointsUpTo == 0)
}

func (r Reward) orNil() *Reward {
	if r.empty() {
		return nil
	}
	return new(r)
}

// sum adds up drawn rewards of either sign. It lists an item once, unless the quantity
// would overflow, and leaves out those that cancel.
func sum(rewards ...Reward) Reward {
	total := Reward{Items: []Item{}}
	var names []string
	quantities := map[string]int{}
	for _, reward := range rewards {
		total.Points += reward.Points
		total.Freezes += reward.Freezes
		total.MakeUpCards += reward.MakeUpCards
		for _, item := range reward.Items {
			if _, listed := quantities[item.Name]; !listed {
				names = append(names, item.Name)
			}
			quantities[item.Name] += item.Quantity
		}
	}
	for _, name := range names {
		for left := quantities[name]; left != 0; {
			quantity := max(-MaxBalance, min(left, MaxBalance))
			total.Items, left = append(total.Items, Item{name, quantity}), left-quantity
		}
	}
	return total
}

// gains returns the parts of a reward that are above zero.
func (r Reward) gains() Reward {
	return Reward{
		Points: max(0, r.Points), Freezes: max(0, r.Freezes), MakeUpCards: max(0, r.MakeUpCards),
		Items: without(r.Items, func(item Item) bool { return item.Quantity < 0 }),
	}
}

func (r Reward) atMost(points, freezes, cards int) Reward {
	r.Points, r.Freezes, r.MakeUpCards = min(r.Points, points), min(r.Freezes, freezes), min(r.MakeUpCards, cards)
	return r
}

func (r Reward) negated() Reward {
	items := make([]Item, len(r.Items))
	for i, item := range r.Items {
		items[i] = Item{item.Name, -item.Quantity}
	}
	return Reward{Points: -r.Points, Freezes: -r.Freezes, MakeUpCards: -r.MakeUpCards, Items: items}
}
