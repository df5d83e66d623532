package main

import (
	"daymark/checkin/days"
	"daymark/store/analytics"
)

// figuresSuite asks the dashboard's questions of a million users with a year of
// history, of them all and under a tag. No answer is remembered from before.
func figuresSuite(l *lab) {
	y := l.taggedYear(l.size(1_000_000))
	var everything []func()
	for _, f := range []figureQuestion{activeInAMonth, dailyActive, monthlyActive, dailyLifecycle, weeklyLifecycle, stickiness, exactRetention, laterRetention, survival} {
		whole, tagged := y.asker(f, false), y.asker(f, true)
		results := l.inTurns(
			contender{"under a tag", func() sample { return timed(f.calls, tagged) }},
			contender{"all users", func() sample { return timed(f.calls, whole) }},
		)
		l.report.compare(f.name+", 1 million users", "ms", results[0], results[1], target{})
		everything = append(everything, whole, tagged)
	}

	results := l.inTurns(
		contender{"survival", func() sample { return timed(1, y.asker(survival, false)) }},
		contender{"retention", func() sample { return timed(1, y.asker(exactRetention, false)) }},
		contender{"Daymark", func() sample {
			return l.longestPing(y.server, func() {
				for _, ask := range everything {
					ask()
				}
			})
		}},
	)
	l.report.compare("Survival beside daily retention, 90 days by 30", "ms", results[0], results[1], atMost(2))
	l.report.state("Longest PING during all these figures", "ms", results[2], atMost(25))
}

// figureQuestion is a question, and one number of its answer that can be checked.
type figureQuestion struct {
	name string
	// calls is how many times it is asked in a turn, so that a quick one can be timed.
	calls int
	ask   func(*lab, *analytics.Analytics) int
	// share is what a user with these check-ins adds to that number.
	share func(days days.Set) int
}

func lastDays(n int) days.Range { return days.Range{From: today - days.Day(n), To: today - 1} }

func oneIf(is bool) int {
	if is {
		return 1
	}
	return 0
}

func cameIn(r days.Range) func(days.Set) int {
	return func(days days.Set) int { return oneIf(days.Count(r) > 0) }
}

var (
	quarter, year = lastDays(90), lastDays(365)

	activeInAMonth = figureQuestion{
		name: "Active users of 30 days", calls: 20, share: cameIn(lastDays(30)),
		ask: func(l *lab, a *analytics.Analytics) int { return got(a.ActiveUsers(l.ctx, today-30, today-1)) },
	}
	dailyActive   = seriesQuestion("DAU for 90 days", 1)
	monthlyActive = seriesQuestion("MAU for 90 days", 30)

	dailyLifecycle  = lifecycleQuestion("Daily lifecycle for 90 days", quarter, days.UnitDay)
	weeklyLifecycle = lifecycleQuestion("Weekly lifecycle for a year", year, days.UnitWeek)

	stickiness = figureQuestion{
		name: "Stickiness of 30 days", calls: 5,
		ask:   func(l *lab, a *analytics.Analytics) int { return got(a.Stickiness(l.ctx, today-30, today-1))[4].Users },
		share: func(days days.Set) int { return oneIf(days.Count(lastDays(30)) == 5) },
	}

	exactRetention = retentionQuestion("Daily retention, 90 days by 30", analytics.RetainedExactly, quarter.From+7)
	laterRetention = retentionQuestion("Retention on or after, 90 days by 30", analytics.RetainedOnOrAfter, today)

	survival = figureQuestion{
		name: "Survival, 90 days by 30", calls: 1,
		ask: func(l *lab, a *analytics.Analytics) int {
			return int(got(a.Survival(l.ctx, quarter.From, quarter.To, 30))[1].Reached)
		},
		share: func(days days.Set) (runs int) {
			for day := quarter.From; day <= quarter.To; day++ {
				runs += oneIf(!days.Has(day-1) && days.Has(day) && days.Has(day+1))
			}
			return runs
		},
	}
)

func seriesQuestion(name string, window int) figureQuestion {
	return figureQuestion{name: name, calls: 3, share: cameIn(lastDays(window)), ask: func(l *lab, a *analytics.Analytics) int {
		return got(a.ActiveSeries(l.ctx, quarter.From, quarter.To, window))[quarter.Days()-1].Count
	}}
}

func lifecycleQuestion(name string, dates days.Range, unit days.Unit) figureQuestion {
	last := days.Periods{Unit: unit}.Period(dates.To)
	return figureQuestion{name: name, calls: 2, share: cameIn(last), ask: func(l *lab, a *analytics.Analytics) int {
		rows := got(a.Lifecycle(l.ctx, dates, unit, analytics.Stages{Active: true, New: true, Returning: true, Resurrected: true, Dormant: true}))
		return rows[len(rows)-1].Active
	}}
}

// retentionQuestion checks the first cohort's cell at offset 7, which counts check-ins up to until.
func retentionQuestion(name string, mode analytics.RetentionMode, until days.Day) figureQuestion {
	return figureQuestion{
		name: name, calls: 1,
		ask: func(l *lab, a *analytics.Analytics) int {
			return got(a.Retention(l.ctx, quarter, days.UnitDay, 30, mode)).Cohorts[0].Cells[7].Users
		},
		share: func(dates days.Set) int {
			return oneIf(dates.Span().From == quarter.From && dates.Count(days.Range{From: quarter.From + 7, To: until}) > 0)
		},
	}
}
