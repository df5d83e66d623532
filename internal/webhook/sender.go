package webhook

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"daymark/checkin"
	"daymark/checkin/fault"
)

// Config is the flags of the webhook.
type Config struct {
	URL     string   `name:"webhook-url" placeholder:"URL" help:"Where to POST each event."`
	Secrets []string `name:"webhook-secret" placeholder:"whsec_…" help:"The key that signs them, of at least 24 bytes in base64, as Standard Webhooks has it. Give several to rotate: each one signs."`
}

// Check refuses settings that could not deliver.
func (c Config) Check() error {
	if c.URL == "" && len(c.Secrets) == 0 {
		return nil
	}
	_, err := newSender(c)
	return err
}

// shortestSecret is the least that Standard Webhooks allows, in bytes.
const shortestSecret = 24

var errBadSecret = fault.Invalid("--webhook-secret", `must be whsec_ and a key of at least %d bytes in base64, such as "whsec_$(openssl rand -base64 32)"`, shortestSecret)

const requestTimeout = 15 * time.Second

// sender makes one signed request for an event.
type sender struct {
	url     string
	signers []*standardwebhooks.Webhook
	client  *http.Client
}

func newSender(c Config) (*sender, error) {
	if u, err := url.Parse(c.URL); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, fault.Invalid("--webhook-url", "must be an http or https URL")
	}
	if len(c.Secrets) == 0 {
		return nil, errBadSecret
	}
	var signers []*standardwebhooks.Webhook
	for _, secret := range c.Secrets {
		key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(strings.TrimSpace(secret), "whsec_"))
		if err != nil || len(key) < shortestSecret {
			return nil, errBadSecret
		}
		signer, err := standardwebhooks.NewWebhookRaw(key)
		if err != nil {
			return nil, err
		}
		signers = append(signers, signer)
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = requestsAtOnce
	return &sender{c.URL, signers, &http.Client{
		Transport: transport,
		Timeout:   requestTimeout,
		// A redirect would turn the POST into a GET, whose 200 would pass for a delivery.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

// send returns nil once the receiver has answered with a 2xx status.
func (s *sender) send(ctx context.Context, event checkin.Event) error {
	body, err := json.Marshal(event)
	if err != nil {
		return err
	}
	// The real time even under a test clock, since receivers refuse an old signature.
	now := time.Now()
	var signatures []string
	for _, signer := range s.signers {
		signature, err := signer.Sign(event.ID, now, body)
		if err != nil {
			return err
		}
		signatures = append(signatures, signature)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(standardwebhooks.HeaderWebhookID, event.ID)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, strings.Join(signatures, " "))

	response, err := s.client.Do(request)
	if err != nil {
		// The outer error repeats the URL, which may hold a token.
		return errors.Unwrap(err)
	}
	defer response.Body.Close()
	// A connection is used again only if its reply was read.
	_, _ = io.CopyN(io.Discard, response.Body, 64<<10)
	if response.StatusCode/100 != 2 {
		return &statusError{status: response.StatusCode, retryAfter: response.Header.Get("Retry-After")}
	}
	return nil
}
