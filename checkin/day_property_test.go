package checkin_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

// dice draws the rules and the story of one seed.
type dice struct{ *rand.Rand }

func eachSeed(t *testing.T, seeds int, property func(*testing.T, dice)) {
	t.Parallel()
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { property(t, dice{rand.New(rand.NewPCG(seed, 24))}) })
	}
}

func oneOf[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) reward() checkin.Reward {
	return checkin.Reward{Points: d.IntN(60), Items: oneOf(d, nil, nil, []checkin.Item{{Name: oneOf(d, "coupon", "MB"), Quantity: 1 + d.IntN(3)}})}
}

// fixedRewards pays points and items, with no draw and no percent.
func (d dice) fixedRewards(p *checkin.Program) {
	p.LateDays, p.MakeUp = 7, checkin.MakeUpRules{WindowDays: 35, PerMonth: 1000, PaysCycle: true}
	p.CycleBy, p.CycleHolds = oneOf[checkin.Measure](d, "STREAK", "STREAK", "STREAK", "TOTAL_DAYS", "MONTH_DAYS", "WEEK_DAYS"), d.IntN(3) == 0
	for range d.IntN(8) {
		p.Cycle = append(p.Cycle, d.reward())
	}
	for range d.IntN(6) {
		p.Milestones = append(p.Milestones, checkin.Milestone{
			Measure: oneOf[checkin.Measure](d, "STREAK", "STREAK", "LONGEST_STREAK", "TOTAL_DAYS", "MONTH_DAYS", "WEEK_DAYS"),
			Days:    1 + d.IntN(7), Repeats: d.IntN(2) == 0, Reward: d.reward(),
		})
	}
	p.Bonuses = oneOf(d, nil, []checkin.Bonus{{Key: "weekend", Weekdays: weekend, Reward: &checkin.Reward{Points: 3}}})
}

// anyRules adds all that fixedRewards leaves out.
func (d dice) anyRules(p *checkin.Program) {
	d.fixedRewards(p)
	p.MaxFreezes, p.FreezePrice = 2, new(10)
	p.MakeUp.Price, p.MakeUp.PerMonth, p.MakeUp.PaysCycle = oneOf(d, 0, 30), oneOf(d, 3, 1000), d.IntN(2) == 0
	if p.RestDaysPerWeek = oneOf(d, 0, 0, 1, 4); p.RestDaysPerWeek == 0 {
		p.RestDays = oneOf(d, nil, weekend)
	}
	for i := range p.Cycle {
		p.Cycle[i].Freezes, p.Cycle[i].MakeUpCards = oneOf(d, 0, 0, 0, 1), oneOf(d, 0, 0, 0, 1)
		p.Cycle[i].PointsUpTo = oneOf(d, nil, nil, new(100))
	}
	p.Bonuses = append(p.Bonuses, checkin.Bonus{Key: "month's start", DaysOfMonth: []int{1, 2, 3}, Percent: 50})
}

// live has a user come on most of 45 days, and fill some of the others. It calls each once a day.
func (d dice) live(t *testing.T, each func(s *story, today days.Day)) *story {
	s := newStory(t, d.anyRules)
	for today := date("06-20"); today < date("08-04"); today++ {
		s.now = noonOf(today)
		if d.IntN(10) < 6 {
			s.checkIn()
		}
		switch past := today - 1 - days.Day(d.IntN(7)); d.IntN(8) {
		case 0:
			s.arrive(past)
		case 1:
			s.makeUp(past.String(), false)
		case 2:
			s.buyFreeze()
		}
		each(s, today)
	}
	return s
}

func noonOf(day days.Day) time.Time { return day.Midnight().Add(12 * time.Hour) }

func (s *story) arrive(day days.Day) checkin.Outcome { return s.visit(day.String()+" 12:00", 0) }

func (s *story) buyFreeze() {
	s.try(func(u *checkin.User) (checkin.Outcome, error) { return u.BuyFreeze(nil) })
}

// holdings returns what the user holds, and has been handed of each item.
func (s *story) holdings() map[string]int {
	u := s.read()
	held := map[string]int{"points": u.Points, "freezes": u.Freezes, "cards": u.MakeUpCards, "coupon": 0, "MB": 0}
	for _, event := range s.events {
		for _, item := range cmp.Or(event.Reward, &checkin.Reward{}).Items {
			held[item.Name] += item.Quantity
		}
	}
	return held
}

// arrival is a day that is filled on a later one, or on itself.
type arrival struct {
	day, on days.Day
	madeUp  bool
}

func (s *story) play(arrivals []arrival) {
	slices.SortStableFunc(arrivals, func(a, b arrival) int { return cmp.Compare(a.on, b.on) })
	for _, a := range arrivals {
		if s.now = noonOf(a.on); a.madeUp {
			require.Equal(s.t, checkin.StatusMadeUp, s.makeUp(a.day.String(), false).Status)
		} else {
			require.Equal(s.t, checkin.StatusCheckedIn, s.arrive(a.day).Status)
		}
	}
}

func TestTheSameCalendarIsPaidTheSameInAnyOrder(t *testing.T) {
	eachSeed(t, 80, func(t *testing.T, d dice) {
		inOrder := newStory(t, func(p *checkin.Program) {
			d.fixedRewards(p)
			p.RestDays = oneOf(d, nil, nil, []days.Weekday{days.Sunday})
		})
		shuffled := &story{t: t, program: inOrder.program}
		first := date("06-15")
		prompt, late := []arrival{{day: first, on: first}}, []arrival{{day: first, on: first}}
		for day := first + 1; day < first+60; day++ {
			switch roll := d.IntN(10); {
			case roll < 7:
				prompt, late = append(prompt, arrival{day, day, false}), append(late, arrival{day, day + days.Day(oneOf(d, 0, d.IntN(8))), false})
			case roll < 9 && day.Weekday() != days.Sunday:
				prompt, late = append(prompt, arrival{day, day + 1, true}), append(late, arrival{day, day + 1 + days.Day(d.IntN(35)), true})
			}
		}
		d.Shuffle(len(late), func(i, j int) { late[i], late[j] = late[j], late[i] })
		inOrder.play(prompt)
		shuffled.play(late)
		require.Equal(t, inOrder.holdings(), shuffled.holdings())
	})
}

func TestEveryWeeksVisitsGiveTheSameStreakWheneverTheyArrive(t *testing.T) {
	eachSeed(t, 150, func(t *testing.T, d dice) {
		rests, weekStart := 1+d.IntN(6), days.Weekday(d.IntN(7))
		s := newStory(t, func(p *checkin.Program) { p.RestDaysPerWeek, p.WeekStart, p.LateDays = rests, weekStart, 7 })
		first := date("06-01") + days.Day(weekStart)
		var visits []arrival
		for week := range days.Day(6) {
			for _, weekday := range d.Perm(7)[:7-rests+d.IntN(2)] {
				day := first + 7*week + days.Day(weekday)
				// The last week's are in by its end, which is when the streak is read.
				visits = append(visits, arrival{day: day, on: min(day+days.Day(d.IntN(8)), first+42)})
			}
		}
		s.play(visits)
		s.now = noonOf(first + 42)
		require.Equal(t, len(visits), s.read().Streak(days.UnitDay).Current, s.states(first.String()))
	})
}

func TestExcusingThePastNeverCostsTheUser(t *testing.T) {
	standing := func(s *story) map[string]int {
		u, all := s.read(), s.holdings()
		for name, streak := range map[string]checkin.Streak{"day": u.Streak(days.UnitDay), "month": u.Streak(days.UnitMonth)} {
			all[name], all["longest "+name] = streak.Current, streak.Longest
		}
		weeks, err := u.StreakOf(days.UnitWeek, 4)
		require.NoError(s.t, err)
		all["week"], all["longest week"] = weeks.Current, weeks.Longest
		return all
	}
	eachSeed(t, 60, func(t *testing.T, d dice) {
		d.live(t, func(s *story, today days.Day) {
			if d.IntN(5) > 0 {
				return
			}
			before, to := standing(s), today-1-days.Day(d.IntN(12))
			oneOf(d, s.excuse, s.excuseEveryone)((to - days.Day(d.IntN(3))).String(), to.String(), true)
			s.write((*checkin.User).CatchUp)
			for name, now := range standing(s) {
				require.GreaterOrEqual(t, now, before[name], name)
			}
		})
	})
}

func TestUndoingADayAndCheckingItInAgainChangesNothing(t *testing.T) {
	eachSeed(t, 60, func(t *testing.T, d dice) {
		d.live(t, func(s *story, today days.Day) {
			day, before := today-days.Day(d.IntN(8)), s.read()
			if !before.CheckedIn.Has(day) {
				return
			}
			held, states := s.holdings(), s.states("06-20")
			require.Equal(t, checkin.StatusUndone, s.undo(day.String()).Status)
			s.arrive(day)
			require.Equal(t, states, s.states("06-20"))
			require.Equal(t, held, s.holdings())
			after := s.read()
			require.Equal(t, []any{before.Paid, before.PointsEarned, before.Streak(days.UnitDay)}, []any{after.Paid, after.PointsEarned, after.Streak(days.UnitDay)})
		})
	})
}

// The user undoes, buys and checks in again at will, and ends with the days that they had.
func TestNoSequenceOfUndosAndPurchasesMintsPoints(t *testing.T) {
	eachSeed(t, 150, func(t *testing.T, d dice) {
		s := newStory(t, func(p *checkin.Program) {
			d.fixedRewards(p)
			p.MaxFreezes, p.FreezePrice = 365, new(10)
		})
		var visited []days.Day
		for day := date("06-26"); day <= date("07-03"); day++ {
			if s.now = noonOf(day); d.IntN(8) > 0 {
				s.checkIn()
				visited = append(visited, day)
			}
		}
		before := s.holdings()
		for range 60 {
			switch day := oneOf(d, visited...); d.IntN(5) {
			case 0:
				s.buyFreeze()
			case 1, 2:
				s.undo(day.String())
			default:
				s.arrive(day)
			}
		}
		for _, day := range visited {
			s.arrive(day)
		}
		after := s.holdings()
		require.LessOrEqual(t, after["points"]+10*after["freezes"], before["points"])
		require.LessOrEqual(t, after["coupon"], before["coupon"])
	})
}

func TestEveryOfferIsWhatTheCallThenDoes(t *testing.T) {
	mostLost := func(offer *checkin.RepairOffer) *int { return new(offer.Price + max(0, -pointsOf(offer.Reward))) }
	requireKept := func(s *story, offer *checkin.RepairOffer, call func(*checkin.User) checkin.Outcome) {
		before := s.read()
		outcome := s.try(func(u *checkin.User) (checkin.Outcome, error) { return call(u), nil })
		require.Equal(s.t, []any{offer.Status, offer.Reward}, []any{outcome.Status, outcome.Reward})
		if after := s.read(); outcome.Status == checkin.StatusMadeUp {
			filled := after.MadeUp.Minus(before.MadeUp)
			require.Equal(s.t, *offer, checkin.RepairOffer{
				From: filled.Span().From, Days: filled.Len(), Streak: after.Streak(days.UnitDay).Current,
				Price: before.Points + pointsOf(outcome.Reward) - after.Points, Status: outcome.Status, Reward: outcome.Reward,
			})
		}
	}
	eachSeed(t, 60, func(t *testing.T, d dice) {
		s := d.live(t, func(s *story, today days.Day) {
			date, free := today-days.Day(d.IntN(40)), d.IntN(4) == 0
			calendar, err := s.read().Calendar(&date, &date)
			require.NoError(t, err)
			day := calendar.Days()[0]
			if offer := day.MakeUpOffer(free); offer != nil {
				requireKept(s, offer, func(u *checkin.User) checkin.Outcome {
					return u.MakeUp(date, checkin.MakeUpTerms{Free: free, MaxPrice: mostLost(offer)})
				})
			} else if promised := day.UndoReward(); promised != nil {
				require.Equal(t, promised, cmp.Or(s.undo(date.String()).Reward, &checkin.Reward{Items: []checkin.Item{}}))
			} else {
				require.NotEqual(t, checkin.StatusUndone, s.undo(date.String()).Status)
			}
			if offer := s.read().RepairOffer(); offer != nil && d.IntN(3) == 0 {
				requireKept(s, offer, func(u *checkin.User) checkin.Outcome {
					return u.RepairStreak(checkin.MakeUpTerms{MaxPrice: mostLost(offer), From: &offer.From})
				})
			}
		})
		points := 0
		for _, event := range s.events {
			points += pointsOf(event.Reward)
			require.Equal(t, points, *event.PointsAfter, "the events add up")
		}
		require.Equal(t, points, s.read().Points)
	})
}

func TestNoChangesOfZoneCountADateTwiceOrSkipMoreThanOneForFree(t *testing.T) {
	skips := 0
	eachSeed(t, 40, func(t *testing.T, d dice) {
		s := newStory(t, func(p *checkin.Program) { p.LateDays, p.DayStartHour = 2, oneOf(d, 0, 4) })
		counted := map[days.Day]int{}
		for s.at("06-01"); s.now.Before(instant("09-01")); s.now = s.now.Add(time.Duration(1+d.IntN(20)) * time.Hour) {
			s.move(oneOf(d, "Etc/GMT+12", "Pacific/Kiritimati", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Kathmandu"))
			for _, at := range []time.Time{s.now, s.now.Add(-time.Duration(d.IntN(50)) * time.Hour)} {
				if outcome := s.visit(at.Format(time.DateTime), 0); outcome.Status == checkin.StatusCheckedIn {
					counted[outcome.Date]++
				}
			}
		}
		require.Equal(t, 1, slices.Max(slices.Collect(maps.Values(counted))))
		// The user never held a freeze, so each frozen day was free.
		free := slices.Collect(s.read().Frozen.All())
		for i := 1; i < len(free); i++ {
			require.GreaterOrEqual(t, int(free[i]-free[i-1]), 30)
			skips++
		}
	})
	require.Positive(t, skips, "some story had several free dates")
}
