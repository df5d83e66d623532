package migrate

import (
	"cmp"
	"crypto/rand"

	"daymark/checkin"
)

// rulesOfLayout3 fills in what earlier layouts left out while it had its default or
// was not needed. Tokens of a program with a goal could send amounts, so they still may.
func rulesOfLayout3(p *checkin.Program) {
	p.CycleBy = cmp.Or(p.CycleBy, checkin.MeasureStreak)
	if p.UserMay == nil {
		p.UserMay = checkin.NewProgram(p.ID).UserMay
	}
	if p.DailyGoal != nil {
		p.UserMay = append(p.UserMay, checkin.ActionSendAmount)
	}
	p.DrawSecret = cmp.Or(p.DrawSecret, rand.Text())
}
