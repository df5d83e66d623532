package auth

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/MicahParks/keyfunc/v3"
	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/time/rate"

	"daymark/internal/checkin"
	"daymark/internal/fault"
)

const (
	// A login server whose clock runs ahead issues tokens that are not valid yet.
	notBeforeLeeway = time.Minute

	jwksRefresh = 5 * time.Minute
	jwksTimeout = 5 * time.Second
	// Anyone can make up a key id, so the fetches that one causes are rationed.
	jwksUnknownKeyEvery = 10 * time.Second
	jwksUnknownKeyBurst = 3
)

// No HMAC here: with it, a public key would pass for a secret.
var publicKeyAlgorithms = []string{
	"RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA",
}

// tokenVerifier checks users' JWTs. It goes by the real time even under a test
// clock, as the login server that issues them does.
type tokenVerifier struct {
	parser *jwt.Parser
	key    jwt.Keyfunc
}

func newTokenVerifier(ctx context.Context, cfg Config, log *slog.Logger) (*tokenVerifier, error) {
	options := []jwt.ParserOption{jwt.WithExpirationRequired(), jwt.WithLeeway(notBeforeLeeway)}
	if cfg.JWTIssuer != "" {
		options = append(options, jwt.WithIssuer(cfg.JWTIssuer))
	}
	if cfg.JWTAudience != "" {
		options = append(options, jwt.WithAudience(cfg.JWTAudience))
	}

	secret := []byte(cfg.JWTSecret)
	algorithms, key := []string{"HS256"}, func(*jwt.Token) (any, error) { return secret, nil }
	if cfg.JWKSURL != "" {
		keySet, err := followKeySet(ctx, cfg.JWKSURL, log)
		if err != nil {
			return nil, fmt.Errorf("--jwks-url: %w", err)
		}
		algorithms, key = publicKeyAlgorithms, keySet.Keyfunc
	}
	return &tokenVerifier{jwt.NewParser(append(options, jwt.WithValidMethods(algorithms))...), key}, nil
}

func followKeySet(ctx context.Context, url string, log *slog.Logger) (keyfunc.Keyfunc, error) {
	keySet, err := keyfunc.NewDefaultOverrideCtx(ctx, []string{url}, keyfunc.Override{
		NoErrorReturnFirstHTTPReq: new(false),
		HTTPTimeout:               jwksTimeout,
		RateLimitWaitMax:          jwksTimeout,
		RefreshInterval:           jwksRefresh,
		RefreshUnknownKID:         rate.NewLimiter(rate.Every(jwksUnknownKeyEvery), jwksUnknownKeyBurst),
		RefreshErrorHandlerFunc: func(string) func(context.Context, error) {
			return func(_ context.Context, err error) {
				log.Warn("could not refresh the JWK Set; its last keys stay in use", "error", err)
			}
		},
	})
	if err != nil {
		return nil, err
	}
	keys, err := keySet.VerificationKeySet(ctx)
	if err == nil && len(keys.Keys) == 0 {
		err = errors.New("the answer holds no keys; this should be the jwks_uri of your login server")
	}
	return keySet, err
}

// verify returns the id of the token's user.
func (v *tokenVerifier) verify(token string) (string, error) {
	claims := jwt.MapClaims{}
	_, err := v.parser.ParseWithClaims(token, claims, v.key)
	if err != nil && !errors.Is(err, jwt.ErrTokenInvalidClaims) {
		return "", errUnknown
	}
	var userID string
	if err == nil {
		userID, err = subjectOf(claims)
	}
	if err != nil {
		// The signature held, so the reason is safe to tell.
		return "", fault.New(fault.Unauthenticated, "%v", err)
	}
	return userID, nil
}

func subjectOf(claims jwt.Claims) (string, error) {
	// The parser gives exp the leeway that is meant for nbf.
	if expiry, err := claims.GetExpirationTime(); err != nil || !expiry.After(time.Now()) {
		return "", jwt.ErrTokenExpired
	}
	subject, err := claims.GetSubject()
	if err != nil {
		return "", err
	}
	return subject, checkin.CheckID("the token's sub", subject)
}
