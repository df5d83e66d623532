package store

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAJobLooksAtAProgramOnlyWhileItIsActive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, on := newActivity(), jobOn{"sweep", "gym"}
		mark, period := "first", "morning"
		looksInAMinute := func() (looks int) {
			for range 60 {
				if a.due(on, mark, period) {
					looks++
				}
				a.endRound(on.job)
				time.Sleep(time.Second)
			}
			return looks
		}
		const whileActive = int(activeFor/time.Second) + 2

		assert.Equal(t, whileActive, looksInAMinute(), "when the server starts")
		mark = "another server wrote"
		assert.Equal(t, whileActive, looksInAMinute())
		a.note("gym")
		assert.Equal(t, whileActive, looksInAMinute())
		period = "noon"
		assert.Equal(t, 1, looksInAMinute())
		a.lookAgain(on)
		assert.Equal(t, 1, looksInAMinute())

		on, mark = jobOn{"sweep", "just saved"}, ""
		assert.Zero(t, looksInAMinute())
		period = "evening"
		assert.Equal(t, 1, looksInAMinute(), "a write may not have been announced")

		period = ""
		looks := 0
		for range 30 {
			a.note("other")
			looks += looksInAMinute()
		}
		assert.InDelta(t, 11, looks, 1, "with no period, an idle program is looked at every few minutes")
	})
}
