package migrate

import (
	"cmp"

	"daymark/checkin"
)

// spellOutDefaults fills in the settings that earlier layouts left out while they had their default.
func spellOutDefaults(p *checkin.Program) {
	p.CycleBy = cmp.Or(p.CycleBy, checkin.MeasureStreak)
	if p.UserMay == nil {
		p.UserMay = checkin.NewProgram(p.ID).UserMay
	}
}
