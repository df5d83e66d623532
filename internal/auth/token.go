package auth

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"
	"unicode"

	"github.com/golang-jwt/jwt/v5"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/internal/surrogate"
)

// A login server whose clock runs ahead issues tokens that are not valid yet.
const notBeforeLeeway = time.Minute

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
		if cfg.JWTIssuer == "" && cfg.JWTAudience == "" {
			log.Warn("--jwks-url is set without --jwt-issuer or --jwt-audience, so every token that these keys signed is accepted. " +
				"If the provider signs other apps' tokens with them, as Firebase does, anyone can act as any of your users")
		}
	}
	return &tokenVerifier{jwt.NewParser(append(options, jwt.WithValidMethods(algorithms))...), key}, nil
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
	if strings.ContainsRune(userID, unicode.ReplacementChar) && v.holdsHalfACharacter(token) {
		err = errors.New("the token's sub holds half of a UTF-16 surrogate pair")
	}
	if err != nil {
		// The signature held, so the reason is safe to tell.
		return "", fault.New(fault.Unauthenticated, "%v", err)
	}
	return userID, nil
}

// holdsHalfACharacter reads the claims of a token that has been verified.
func (v *tokenVerifier) holdsHalfACharacter(token string) bool {
	claims, _ := v.parser.DecodeSegment(strings.Split(token, ".")[1])
	return surrogate.Unpaired(claims)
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
