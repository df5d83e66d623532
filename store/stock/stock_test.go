package stock_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"daymark/checkin"
	"daymark/checkin/clock"
	"daymark/internal/backup"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/stock"
)

func claim(ctx context.Context, s *store.Store, userID string) (*store.Result, error) {
	return stock.Claim(ctx, s, store.Call{Program: "default", UserID: userID}, "gift", nil)
}

func TestARarePrizeIsDrawnAsOftenAsItIsInStock(t *testing.T) {
	t.Parallel()
	s := storetest.On(redistest.New(t)).OpenAt(t, storetest.HookedInstant)
	storetest.SaveProgram(t, s, "default", func(p *checkin.Program) {
		p.DrawSecret = "fixed, so that the test is"
		p.Gifts = []checkin.Gift{{Key: "gift", Every: "DAY", Prizes: []checkin.GiftPrize{
			{Key: "rare", Weight: 1, Stock: new(5), Reward: &checkin.Reward{Points: 100}}, {Key: "common", Weight: 99},
		}}}
	})
	prizes := make([]string, 2000)
	var users errgroup.Group
	users.SetLimit(32)
	for i := range prizes {
		users.Go(func() error {
			result, err := claim(t.Context(), s, fmt.Sprint(i))
			if err == nil {
				prizes[i] = *result.Prize
			}
			return err
		})
	}
	require.NoError(t, users.Wait())
	all := strings.Join(prizes, " ")
	assert.Equal(t, []int{5, 1995}, []int{strings.Count(all, "rare"), strings.Count(all, "common")})
}

// shop has one unit at 10 points, which ann and bob can each afford.
type shop struct {
	*testing.T
	engine storetest.Engine
	store  *store.Store
}

func eachShop(t *testing.T, test func(shop)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s := engine.OpenAt(t, storetest.HookedInstant)
		storetest.SaveProgram(t, s, "default", func(p *checkin.Program) {
			p.Cycle = []checkin.Reward{{Points: 10}}
			p.Gifts = []checkin.Gift{{Key: "gift", Every: checkin.Once, Price: 10, Stock: new(1), Reward: checkin.Reward{MakeUpCards: 1}}}
		})
		storetest.CheckIn(t, s, "ann")
		storetest.CheckIn(t, s, "bob")
		test(shop{t, engine, s})
		storetest.RequireNoMismatch(t, s)
	})
}

// annStopsAt starts ann's claim on another server, which stands still before the first
// command of that name that names a verdict. resume lets it go on to its answer.
func (s shop) annStopsAt(command string) (resume func() checkin.Status) {
	stopped, released := make(chan struct{}), make(chan struct{})
	var once atomic.Bool
	other := s.engine.OpenHooked(s.T, func(cmds []redis.Cmder, send func()) {
		if cmds[0].Name() == command && strings.Contains(fmt.Sprint(cmds[0].Args()...), ":verdict:") && !once.Swap(true) {
			close(stopped)
			<-released
		}
		send()
	})
	answer := make(chan checkin.Status, 1)
	go func() {
		result, err := claim(context.Background(), other, "ann")
		if assert.NoError(s, err) {
			answer <- result.Status
		}
		close(answer)
	}()
	<-stopped
	resume = sync.OnceValue(func() checkin.Status {
		close(released)
		return <-answer
	})
	s.Cleanup(func() { resume() })
	return resume
}

func (s shop) claims(userID string) checkin.Status {
	result, err := claim(s.Context(), s.store, userID)
	require.NoError(s, err)
	return result.Status
}

func (s shop) returnAll() { require.NoError(s, stock.Returner{Store: s.store}.Run(s.Context())) }

// state returns what is left, and then ann's points and cards.
func (s shop) state() []int {
	p, err := s.store.Program(s.Context(), "default")
	require.NoError(s, err)
	gifts, err := stock.Gifts(s.Context(), p)
	require.NoError(s, err)
	ann, err := s.store.User(s.Context(), "default", "ann")
	require.NoError(s, err)
	return []int{*gifts[0].Left, ann.Points, ann.MakeUpCards}
}

func TestAVoidedReservationGoesBackAndCannotBeCommitted(t *testing.T) {
	eachShop(t, func(s shop) {
		resume := s.annStopsAt("evalsha")
		require.NoError(s, stock.NewReturner(s.store).Run(s.Context()))
		assert.Equal(s, checkin.StatusSoldOut, s.claims("bob"), "a new reservation is left alone")
		s.returnAll()
		assert.Equal(s, []int{1, 10, 0}, s.state())
		assert.Equal(s, checkin.StatusClaimed, s.claims("bob"))
		assert.Equal(s, checkin.StatusSoldOut, resume())
		assert.Equal(s, []int{0, 10, 0}, s.state())
	})
}

func TestAClaimWhoseReservationWasVoidedMakesAnother(t *testing.T) {
	eachShop(t, func(s shop) {
		resume := s.annStopsAt("evalsha")
		s.returnAll()
		assert.Equal(s, checkin.StatusClaimed, resume())
		s.returnAll()
		assert.Equal(s, []int{0, 0, 1}, s.state())
	})
}

func TestARetryFindsItsReservation(t *testing.T) {
	eachShop(t, func(s shop) {
		resume := s.annStopsAt("evalsha")
		assert.Equal(s, checkin.StatusClaimed, s.claims("ann"))
		assert.Equal(s, checkin.StatusAlreadyClaimed, resume())
		assert.Equal(s, []int{0, 0, 1}, s.state())
	})
}

func TestACommittedUnitStaysGoneAfterItsUserIsErased(t *testing.T) {
	eachShop(t, func(s shop) {
		s.annStopsAt("hsetnx")
		_, err := s.store.EraseUser(s.Context(), "default", "ann")
		require.NoError(s, err)
		storetest.CheckIn(s.T, s.store, "ann")
		assert.Equal(s, checkin.StatusSoldOut, s.claims("ann"), "the same reservation serves no second claim")
		s.returnAll()
		assert.Equal(s, []int{0, 10, 0}, s.state())
	})
}

func TestALostRaceReturnsTheUnitAtOnce(t *testing.T) {
	eachShop(t, func(s shop) {
		resume := s.annStopsAt("evalsha")
		_, err := s.store.Adjust(s.Context(), store.Call{Program: "default", UserID: "ann"}, checkin.Adjustment{Points: -1})
		require.NoError(s, err)
		assert.Equal(s, checkin.StatusNotEnoughPoints, resume())
		assert.Equal(s, []int{1, 9, 0}, s.state())
	})
}

func TestAVoidVerdictOutlastsTheEvictionsOfAFullRedis(t *testing.T) {
	eachShop(t, func(s shop) {
		resume := s.annStopsAt("evalsha")
		s.returnAll()
		assert.Equal(s, checkin.StatusClaimed, s.claims("bob"))
		raw := s.engine.Client(s.T)
		for _, key := range storetest.Keys(s, raw, "*") {
			if raw.TTL(s.Context(), key).Val() > 0 {
				raw.Del(s.Context(), key)
			}
		}
		assert.Equal(s, checkin.StatusSoldOut, resume())
	})
}

// restored returns the shop as a backup that is taken now brings it back.
func (s shop) restored() shop {
	saved, err := backup.OpenStore(s.Context(), s.store)
	require.NoError(s, err)
	defer saved.Close()
	s.store = s.engine.Open(s.T, store.Options{Prefix: "restored", Clock: clock.StoppedAt(s.store.Now(s.Context()))})
	_, err = saved.Restore(s.Context(), s.store, backup.Choices{Partitions: 3})
	require.NoError(s, err)
	return s
}

func TestARestoreHasAUnitThatWasOnlyReserved(t *testing.T) {
	eachShop(t, func(s shop) {
		s.annStopsAt("evalsha")
		assert.Equal(s, []int{1, 10, 0}, s.restored().state())
	})
}

func TestARestoreLacksAUnitThatWasCommittedAndNotYetClosed(t *testing.T) {
	eachShop(t, func(s shop) {
		s.annStopsAt("hsetnx")
		assert.Equal(s, []int{0, 0, 1}, s.restored().state())
	})
}
