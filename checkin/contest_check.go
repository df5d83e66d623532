package checkin

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"daymark/checkin/days"
	"daymark/checkin/fault"
)

// The limits of a contest's settings.
const (
	maxContests      = 5
	maxContestPrizes = 50
	maxGraceHours    = 168
	maxTiers         = 20
	maxCohortSize    = 100
)

// checkContests is the part of Check that covers the contests.
func (p *Program) checkContests() error {
	taken := keys{}
	return checkList("contests", p.Contests, maxContests, func(field string, c Contest) error {
		return cmp.Or(
			taken.add(field, "contest", c.Key),
			checkText(field+".name", c.Name, 0, 100),
			p.checkContestScore(field+".score", c.Score),
			p.checkContestPeriod(field+".every", c.Every),
			oneOf([]ContestScope{AmongEveryone, AmongGroup, AmongLeague}, "a scope")(field+".among", c.Among),
			fault.Between(field+".graceHours", c.GraceHours, 0, maxGraceHours),
			c.checkLeague(field),
			p.checkContestPrizes(field+".prizes", c.Terms),
		)
	})
}

func (p *Program) checkContestScore(field string, score ContestScore) error {
	switch {
	case score == ScoreAmount && p.DailyGoal == nil:
		return fault.Invalid(field, "%s needs a dailyGoal", score)
	case score == ScorePoints && !p.checkInsPayPoints():
		return fault.Invalid(field, "%s needs a cycle, a bonus or a milestone that pays points", score)
	default:
		return oneOf([]ContestScore{ScoreDays, ScoreAmount, ScorePoints}, "a score")(field, score)
	}
}

func (p *Program) checkInsPayPoints() bool {
	hasPoints := func(r Reward) bool { return r.Points > 0 || r.PointsUpTo != nil && *r.PointsUpTo > 0 }
	return slices.ContainsFunc(p.Cycle, hasPoints) ||
		slices.ContainsFunc(p.Milestones, func(m Milestone) bool { return hasPoints(m.Reward) }) ||
		slices.ContainsFunc(p.Bonuses, func(b Bonus) bool { return b.Reward != nil && hasPoints(*b.Reward) })
}

func (p *Program) checkContestPeriod(field string, every ContestPeriod) error {
	if every == EveryCampaign && (p.OpensOn == nil || p.ClosesOn == nil) {
		return fault.Invalid(field, "%s needs both opensOn and closesOn", every)
	}
	return oneOf([]ContestPeriod{EveryDay, EveryWeek, EveryMonth, EveryCampaign}, "a period")(field, every)
}

func (c Contest) checkLeague(contest string) error {
	const fewest = 2
	switch field, l := contest+".league", c.League; {
	case (l != nil) != (c.Among == AmongLeague):
		return fault.Invalid(field, "must be set if among is %s, and only then", AmongLeague)
	case l == nil:
		return nil
	case c.GraceHours != 0:
		return fault.Invalid(contest+".graceHours", "must be 0 in a league, whose next period needs the tiers at once")
	case len(l.Tiers) < fewest:
		return fault.Invalid(field+".tiers", "needs at least %d names", fewest)
	default:
		return cmp.Or(
			checkSet(field+".tiers", l.Tiers, maxTiers, checkName),
			fault.Between(field+".size", l.Size, fewest, maxCohortSize),
			fault.Between(field+".promote", l.Promote, 0, l.Size),
			fault.Between(field+".demote", l.Demote, 0, l.Size-l.Promote),
		)
	}
}

func (p *Program) checkContestPrizes(field string, terms Terms) error {
	var earlier []ContestPrize
	return checkList(field, terms.Prizes, maxContestPrizes, func(field string, prize ContestPrize) error {
		if prize.Tier != nil && (terms.League == nil || !slices.Contains(terms.League.Tiers, *prize.Tier)) {
			return fault.Invalid(field+".tier", "%.64q is not a tier of this contest", *prize.Tier)
		}
		err := cmp.Or(fault.Between(field+".toRank", prize.ToRank, 1, MaxPlaces), p.checkReward(field+".reward", prize.Reward))
		covers := func(e ContestPrize) bool {
			return e.ToRank >= prize.ToRank && (e.Tier == nil || same(e.Tier, prize.Tier))
		}
		if i := slices.IndexFunc(earlier, covers); err == nil && i >= 0 {
			return fault.Invalid(field+".toRank", "nobody could win this, since prizes[%d] comes first and covers the same places", i)
		}
		earlier = append(earlier, prize)
		return err
	})
}

// CheckContestChanges refuses what a save may not do to the contests that old has, and a
// new contest that is over before it starts. The program must have passed Check.
func (p *Program) CheckContestChanges(old *Program, now time.Time) error {
	for i, c := range p.Contests {
		field := fmt.Sprintf("contests[%d]", i)
		if was, err := old.Race(c.Key); err == nil {
			if err := was.checkChange(field, c); err != nil {
				return err
			}
		} else if c.Every == EveryCampaign && *p.ClosesOn < p.Timeline().DayAt(now) {
			return fault.Invalid(field+".every", "the campaign closed on %s, so nobody could score", p.ClosesOn)
		}
	}
	return nil
}

func (c *Contest) checkChange(field string, next Contest) error {
	const fixed = "is fixed once the contest is saved; give a new contest another key"
	switch {
	case next.Score != c.Score:
		return fault.Fixed.At(field+".score", fixed)
	case next.Every != c.Every:
		return fault.Fixed.At(field+".every", fixed)
	case next.Among != c.Among:
		return fault.Fixed.At(field+".among", fixed)
	case c.League == nil:
		return nil
	}
	for i, tier := range c.League.Tiers {
		if at := slices.Index(next.League.Tiers, tier); i >= len(next.League.Tiers) || at >= 0 && at != i {
			return fault.Fixed.At(field+".league.tiers", "can be renamed and added at the top, but %.64q cannot be removed or moved", tier)
		}
	}
	return nil
}

// checkSchedules is the part of CheckWhole that covers what closing keeps.
func (p *Program) checkSchedules() error {
	if len(p.Schedules) != len(p.Contests) {
		return fault.Invalid("schedules", "does not match contests")
	}
	for i, s := range p.Schedules {
		field, c := fmt.Sprintf("schedules[%d]", i), p.Contests[i]
		if s.ContestKey != c.Key || s.ID < 1 || s.ID > p.LastContestID || !slices.IsSorted([]days.Day{s.Kept, s.Swept, s.Unpaid, s.Open}) {
			return fault.Invalid(field, "does not match contest %.64q", c.Key)
		}
		for _, past := range s.PastTerms {
			// The program may since have stopped paying freezes.
			then := Program{MaxFreezes: maxFreezes}
			c.Terms = past.Terms
			if err := cmp.Or(c.checkLeague(field), then.checkContestPrizes(field+".prizes", c.Terms)); err != nil {
				return err
			}
		}
	}
	return nil
}
