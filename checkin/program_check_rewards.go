package checkin

import (
	"cmp"

	"daymark/checkin/days"
	"daymark/checkin/fault"
)

// checkRewards is the part of Check that covers all that the program pays.
func (p *Program) checkRewards() error {
	giftKeys, bonusKeys := keys{}, keys{}
	return cmp.Or(
		p.checkCycleBy(),
		checkSet("categories", p.Categories, maxCategories, checkName),
		checkOptional("pointsExpireMonths", p.PointsExpireMonths, 0, maxExpireMonths),
		checkList("cycle", p.Cycle, maxCycle, p.checkReward),
		checkList("milestones", p.Milestones, maxMilestones, p.checkMilestone),
		checkList("gifts", p.Gifts, maxGifts, func(field string, gift Gift) error {
			return cmp.Or(giftKeys.add(field, "gift", gift.Key), p.checkGift(field, gift))
		}),
		checkList("bonuses", p.Bonuses, maxBonuses, func(field string, bonus Bonus) error {
			return cmp.Or(bonusKeys.add(field, "bonus", bonus.Key), p.checkBonus(field, bonus))
		}),
	)
}

// keys holds the keys that a list's entries have taken.
type keys map[string]bool

func (k keys) add(field, kind, key string) error {
	if k[key] {
		return fault.Repeated.At(field+".key", "%.64q is the key of an earlier %s", key, kind)
	}
	k[key] = true
	return checkName(field+".key", key)
}

func (p *Program) checkCycleBy() error {
	if p.CycleBy == MeasureLongestStreak {
		return fault.Invalid("cycleBy", "%s cannot move a cycle on, as most days leave it as it is", MeasureLongestStreak)
	}
	return oneOf(measures, "a measure")("cycleBy", p.CycleBy)
}

func (p *Program) checkReward(field string, reward Reward) error {
	if reward.Freezes > 0 && p.MaxFreezes == 0 {
		return fault.Invalid(field+".freezes", "freezes cannot be paid while maxFreezes is 0")
	}
	return cmp.Or(
		fault.Between(field+".points", reward.Points, 0, maxAmount),
		checkOptional(field+".pointsUpTo", reward.PointsUpTo, reward.Points, maxAmount),
		fault.Between(field+".freezes", reward.Freezes, 0, maxFreezes),
		fault.Between(field+".makeUpCards", reward.MakeUpCards, 0, maxCards),
		checkList(field+".items", reward.Items, maxItems, func(field string, item Item) error {
			return cmp.Or(checkName(field+".name", item.Name), fault.Between(field+".quantity", item.Quantity, 1, maxAmount))
		}),
	)
}

func (p *Program) checkMilestone(field string, milestone Milestone) error {
	longest := maxMilestone
	if milestone.Measure == MeasureWeekDays {
		longest = days.PerWeek
	}
	return cmp.Or(
		oneOf(measures, "a measure")(field+".measure", milestone.Measure),
		fault.Between(field+".days", milestone.Days, 1, longest),
		p.checkCondition(field+".tag", milestone.Tag),
		p.checkReward(field+".reward", milestone.Reward),
	)
}

func (p *Program) checkBonus(field string, bonus Bonus) error {
	var reward Reward
	if bonus.Reward != nil {
		reward = *bonus.Reward
	}
	err := cmp.Or(
		checkOrder("from", bonus.From, field+".to", bonus.To),
		checkChoice(field+".weekdays", bonus.Weekdays, days.PerWeek, checkWeekday),
		checkChoice(field+".daysOfMonth", bonus.DaysOfMonth, longestMonth, func(field string, day int) error {
			return fault.Between(field, day, 1, longestMonth)
		}),
		p.checkCondition(field+".tag", bonus.Tag),
		fault.Between(field+".percent", bonus.Percent, 0, maxPercent),
		p.checkReward(field+".reward", reward),
	)
	if err == nil && bonus.Percent == 0 && reward.empty() {
		return fault.Invalid(field, "pays nothing; give it a percent or a reward")
	}
	return err
}

// checkChoice checks the days that a bonus is limited to, if it is.
func checkChoice[T comparable](field string, days []T, longest int, check func(string, T) error) error {
	if days != nil && len(days) == 0 {
		return fault.Invalid(field, "is empty, so no day would be paid; leave it out for every day")
	}
	return checkSet(field, days, longest, check)
}

// checkCondition checks the tag that a reward is limited to, if it is.
func (p *Program) checkCondition(field string, tag *string) error {
	if tag == nil {
		return nil
	}
	return p.checkTag(field, *tag)
}
