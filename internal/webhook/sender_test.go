package webhook

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
)

const (
	secretOf24 = "whsec_MTIzNDU2Nzg5MDEyMzQ1Njc4OTAxMjM0"
	secretOf25 = "whsec_MTIzNDU2Nzg5MDEyMzQ1Njc4OTAxMjM0NQ=="
	secretOf23 = "whsec_MTIzNDU2Nzg5MDEyMzQ1Njc4OTAxMjM="
)

func TestEachSecretSignsAndTheAnswerIsKept(t *testing.T) {
	secrets := []string{secretOf24, secretOf25}
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		for _, secret := range secrets {
			verifier, _ := standardwebhooks.NewWebhook(secret)
			assert.NoError(t, verifier.Verify(body, r.Header))
		}
		w.Header().Set("Retry-After", "120")
		w.WriteHeader(http.StatusTooManyRequests)
	}))
	defer receiver.Close()
	sender, err := newSender(Config{URL: receiver.URL, Secrets: secrets})
	require.NoError(t, err)

	var answer *statusError
	require.ErrorAs(t, sender.send(t.Context(), checkin.Event{ID: "evt_1"}), &answer)
	assert.Equal(t, 2*time.Minute, answer.pause())
}

func TestAShortSecretIsRefused(t *testing.T) {
	require.NoError(t, Config{URL: "http://127.0.0.1:9", Secrets: []string{secretOf24}}.Check())
	err := Config{URL: "http://127.0.0.1:9", Secrets: []string{secretOf24, secretOf23}}.Check()
	require.ErrorContains(t, err, "at least 24 bytes")
	assert.NotContains(t, err.Error(), secretOf23)
}
