package stock

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store"
	"daymark/store/internal/layout"
)

// Gift is a gift as users see it, with what is left of it.
type Gift struct {
	checkin.Gift
	Name   string
	Left   *int
	Prizes []Prize
}

// Prize is a gift's prize, with what is left of it.
type Prize struct {
	checkin.GiftPrize
	Left *int
}

// Gifts returns a program's gifts. It asks Redis only if one of them is scarce.
func Gifts(ctx context.Context, p *store.Program) ([]Gift, error) {
	gone, err := readGone(ctx, p, p.Gifts...)
	gifts := make([]Gift, len(p.Gifts))
	for i, gift := range p.Gifts {
		gifts[i] = Gift{Gift: gift, Name: cmp.Or(gift.Name, gift.Key), Left: gone.Left(checkin.Article{Gift: gift.Key}, gift.Stock)}
		for _, prize := range gift.Prizes {
			gifts[i].Prizes = append(gifts[i].Prizes, Prize{prize, gone.Left(checkin.Article{Gift: gift.Key, Prize: prize.Key}, prize.Stock)})
		}
	}
	return gifts, err
}

// Status returns what a claim by a settled user would answer now.
func Status(ctx context.Context, s *store.Store, user checkin.User, gift string) (checkin.Status, error) {
	quote, err := user.QuoteClaim(checkin.Order{Gift: gift, Keyed: true})
	if quote.Status != checkin.StatusClaimed || !quote.Gift.Scarce() {
		return quote.Status, err
	}
	p, err := s.Program(ctx, user.Program.ID)
	if err != nil {
		return "", err
	}
	gone, err := readGone(ctx, p, quote.Gift)
	if _, left := quote.Pick(gone); !left {
		return checkin.StatusSoldOut, err
	}
	return checkin.StatusClaimed, err
}

func readGone(ctx context.Context, p *store.Program, gifts ...checkin.Gift) (checkin.Gone, error) {
	var articles []checkin.Article
	args := []any{"hmget", p.Parts[0].StockKey()}
	add := func(article checkin.Article, stock *int) {
		if stock != nil {
			articles, args = append(articles, article), append(args, layout.StockField(article))
		}
	}
	for _, gift := range gifts {
		add(checkin.Article{Gift: gift.Key}, gift.Stock)
		for _, prize := range gift.Prizes {
			add(checkin.Article{Gift: gift.Key, Prize: prize.Key}, prize.Stock)
		}
	}
	if len(articles) == 0 {
		return nil, nil
	}
	counts := redis.NewStringSliceCmd(ctx, args...)
	err := p.Store.Redis.Do(ctx, counts)
	gone := checkin.Gone{}
	for i, count := range counts.Val() {
		if gone[articles[i]], err = strconv.Atoi(cmp.Or(count, "0")); err != nil {
			return nil, fmt.Errorf("the count of the stock of gift %q is damaged: %w", articles[i].Gift, err)
		}
	}
	return gone, err
}
