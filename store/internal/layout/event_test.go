package layout

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

var (
	eventAt   = time.Date(2026, time.June, 2, 23, 59, 58, 7e6, time.UTC)
	eventDate = days.Date(2026, time.June, 3)
	checkedIn = checkin.Event{
		Type: checkin.EventCheckedIn, At: eventAt, Date: &eventDate, Occasion: eventDate.String(),
		Streak: new(400), PointsAfter: new(250_000), Reward: onlyPoints(100),
	}
	adjusted = checkin.Event{
		Type: checkin.EventBalanceAdjusted, At: eventAt, Streak: new(0), PointsAfter: new(0), Gift: new(""),
		Reward: &checkin.Reward{Points: -5, Freezes: -1, MakeUpCards: 2, Items: []checkin.Item{{Name: "券", Quantity: -3}, {Name: "b", Quantity: 1}}},
		Reason: new(checkin.ReasonAdjustment), Note: new("{sorry}"),
		Reference: new("order 7"), Category: new("refunds"), Prize: new(""), Actor: new("ann@example.com"),
	}
)

func roundTrip(t *testing.T, event checkin.Event) checkin.Event {
	stored, err := EncodeEvent(event, "{ann}", "write")
	require.NoError(t, err)
	decoded, err := DecodeEvent(string(stored), "default", "generation")
	require.NoError(t, err)
	return decoded
}

func TestAnEventReadsBack(t *testing.T) {
	events := []checkin.Event{checkedIn, adjusted}
	for _, eventType := range eventTypes {
		events = append(events, checkin.Event{Type: eventType, At: eventAt, Occasion: "2026-06-01"})
	}
	for _, event := range events {
		decoded := roundTrip(t, event)
		event.ID, event.Program, event.UserID, event.Occasion = decoded.ID, "default", "{ann}", ""
		assert.Equal(t, event, decoded)
	}
}

func TestADayThatIsCountedAgainHasANewEventID(t *testing.T) {
	again := checkedIn
	again.Occasion += "#1"
	assert.NotEqual(t, roundTrip(t, checkedIn).ID, roundTrip(t, again).ID)
}

const someUUID = "6ba7b810-9dad-11d1-80b4-00c04fd430c8"

func TestAUserIDKeepsItsSpelling(t *testing.T) {
	for _, id := range []string{
		someUUID, strings.ToUpper(someUUID), strings.ReplaceAll(someUUID, "-", ""),
		"{" + someUUID + "}", "urn:uuid:" + someUUID, "sixteen letters.",
	} {
		stored, err := EncodeEvent(checkedIn, id, "write")
		require.NoError(t, err)
		decoded, err := DecodeEvent(string(stored), "default", "generation")
		require.NoError(t, err)
		assert.Equal(t, id, decoded.UserID)
	}
}

func TestAnOrdinaryEventIsSmall(t *testing.T) {
	stored, err := EncodeEvent(checkedIn, someUUID, "write")
	require.NoError(t, err)
	assert.LessOrEqual(t, len(stored), 32)
}

func TestAnOrdinaryHistoryEntryIsSmall(t *testing.T) {
	entry, err := EncodeHistoryEntry(checkedIn, NewToken(), "write")
	require.NoError(t, err)
	assert.LessOrEqual(t, len(entry), 28)
}

func TestAPackedEventThatIsCutShortIsRefused(t *testing.T) {
	stored, err := EncodeEvent(adjusted, someUUID, "write")
	require.NoError(t, err)
	for length := range stored {
		_, err := DecodeEvent(string(stored[:length]), "default", "generation")
		assert.ErrorContains(t, err, "damaged", length)
	}
}
