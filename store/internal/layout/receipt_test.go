package layout

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
)

func TestAReceiptReadsBack(t *testing.T) {
	coupon := checkin.Reward{Points: 5, Items: []checkin.Item{{Name: "a coupon\n", Quantity: 1}}}
	for _, outcome := range []checkin.Outcome{
		{Status: checkin.StatusNotForSale},
		{Status: checkin.StatusCheckedIn, Date: 20_000, Reward: onlyPoints(10)},
		{Status: checkin.StatusUndone, Date: 20_000, Reward: onlyPoints(-10)},
		{Status: checkin.StatusMadeUp, Date: 1, Reward: &coupon, Milestones: []checkin.Milestone{{Days: 3, Reward: coupon}}},
	} {
		want := Receipt{Fingerprint: Fingerprint("checkIn", "key", ""), Life: NewToken(), Until: time.UnixMilli(1_780_000_000_123).UTC(), Outcome: outcome}
		text, err := want.Encode()
		require.NoError(t, err)
		got, err := DecodeReceipt(text)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	_, err := DecodeReceipt("half a receipt")
	assert.ErrorContains(t, err, "damaged")
}
