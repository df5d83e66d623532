package checkin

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
