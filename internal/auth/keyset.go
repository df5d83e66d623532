package auth

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"time"

	"daymark/checkin/fault"

	"github.com/MicahParks/jwkset"
	"github.com/MicahParks/keyfunc/v3"
	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/time/rate"
)

const (
	jwksRefresh = 5 * time.Minute
	jwksTimeout = 5 * time.Second
	// Anyone can make up a key id, so the fetches that one causes are rationed.
	jwksUnknownKeyEvery = 10 * time.Second
	jwksUnknownKeyBurst = 3
)

var errNoKeySet = fault.New(fault.Unavailable, "tokens cannot be checked yet, since the login provider's keys have not arrived")

// followKeySet fetches a JWK Set, and keeps it fresh until ctx ends. The provider
// may be down at first, and then each token makes it try again, as an unknown key does.
func followKeySet(ctx context.Context, url string, log *slog.Logger) (jwt.Keyfunc, error) {
	fetched, err := jwkset.NewStorageFromHTTP(url, jwkset.HTTPClientStorageOptions{
		Ctx:                       ctx,
		Client:                    &http.Client{Transport: withoutCertificates{}},
		NoErrorReturnFirstHTTPReq: true,
		HTTPTimeout:               jwksTimeout,
		RefreshInterval:           jwksRefresh,
		RefreshErrorHandler: func(_ context.Context, err error) {
			log.Warn("could not fetch --jwks-url; any keys from before stay in use", "error", err)
		},
		Storage: neverEmpty{jwkset.NewMemoryStorage()},
		// The checks compare a key with its certificate and thumbprints, which no
		// signature depends on, and which some providers write in their own way.
		ValidateOptions: jwkset.JWKValidateOptions{SkipAll: true},
	})
	if err != nil {
		return nil, err
	}
	keys, err := jwkset.NewHTTPClient(jwkset.HTTPClientOptions{
		HTTPURLs:          map[string]jwkset.Storage{url: fetched},
		RateLimitWaitMax:  jwksTimeout,
		RefreshUnknownKID: rate.NewLimiter(rate.Every(jwksUnknownKeyEvery), jwksUnknownKeyBurst),
	})
	if err != nil {
		return nil, err
	}
	set, err := keyfunc.New(keyfunc.Options{Ctx: ctx, Storage: keys})
	return func(token *jwt.Token) (any, error) {
		key, err := set.Keyfunc(token)
		if err != nil {
			if all, _ := fetched.KeyReadAll(ctx); len(all) == 0 {
				return nil, errNoKeySet
			}
		}
		return key, err
	}, err
}

// withoutCertificates takes x5c out of a JWK Set. No signature depends on it, and
// the library refuses a whole set for one certificate that Go will not parse.
type withoutCertificates struct{}

func (withoutCertificates) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil || response.StatusCode != http.StatusOK {
		return response, err
	}
	defer response.Body.Close()
	var set jwkset.JWKSMarshal
	if err := json.NewDecoder(response.Body).Decode(&set); err != nil {
		return nil, err
	}
	for i := range set.Keys {
		set.Keys[i].X5C = nil
	}
	text, err := json.Marshal(set)
	response.Body = io.NopCloser(bytes.NewReader(text))
	return response, err
}

var errNoKeys = errors.New("the answer holds no keys; this should be the jwks_uri of your login server")

// neverEmpty makes an answer without keys a failed fetch. A gateway's error
// page can be JSON with status 200, and would otherwise log every user out.
type neverEmpty struct{ jwkset.Storage }

func (s neverEmpty) KeyReplaceAll(ctx context.Context, keys []jwkset.JWK) error {
	if len(keys) == 0 {
		return errNoKeys
	}
	return s.Storage.KeyReplaceAll(ctx, keys)
}
