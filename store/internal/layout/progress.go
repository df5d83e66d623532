package layout

import (
	"fmt"
	"math"
)

// CaughtUp is the position in a partition that has caught up.
const CaughtUp = math.MaxInt32

// Progress returns what a CatchUpKey holds once catching up has seen all numbers below position.
func (c CatchUp) Progress(position int) string { return fmt.Sprint(c.Token, " ", position) }

// Position reads a CatchUpKey. The progress of an earlier change counts for nothing.
func (c CatchUp) Position(progress string) (position int) {
	if c.Token == "" {
		return CaughtUp
	}
	_, _ = fmt.Sscanf(progress, c.Token+" %d", &position)
	return max(0, position)
}
