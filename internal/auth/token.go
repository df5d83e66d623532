package auth

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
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
	parser    *jwt.Parser
	key       jwt.Keyfunc
	userClaim string
	required  map[string][]string
}

func newTokenVerifier(ctx context.Context, cfg Config, log *slog.Logger) (*tokenVerifier, error) {
	options := []jwt.ParserOption{jwt.WithExpirationRequired(), jwt.WithLeeway(notBeforeLeeway), jwt.WithJSONNumber()}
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
		algorithms, key = publicKeyAlgorithms, keySet
	}
	required, err := cfg.claims()
	parser := jwt.NewParser(append(options, jwt.WithValidMethods(algorithms))...)
	return &tokenVerifier{parser, key, cmp.Or(cfg.JWTUserClaim, "sub"), required}, err
}

// verify returns the id of the token's user.
func (v *tokenVerifier) verify(token string) (string, error) {
	claims := jwt.MapClaims{}
	_, err := v.parser.ParseWithClaims(token, claims, v.key)
	if errors.Is(err, errNoKeySet) {
		return "", errNoKeySet
	}
	if err != nil && !errors.Is(err, jwt.ErrTokenInvalidClaims) {
		return "", errUnknown
	}
	var userID string
	if err == nil {
		userID, err = v.userOf(claims)
	}
	if strings.ContainsRune(userID, unicode.ReplacementChar) && v.holdsHalfACharacter(token) {
		err = fmt.Errorf("the token's %s holds half of a UTF-16 surrogate pair", v.userClaim)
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

func (v *tokenVerifier) userOf(claims jwt.MapClaims) (string, error) {
	// The parser gives exp the leeway that is meant for nbf.
	if expiry, err := claims.GetExpirationTime(); err != nil || !expiry.After(time.Now()) {
		return "", jwt.ErrTokenExpired
	}
	for name, allowed := range v.required {
		if !holdsAny(claims[name], allowed) {
			return "", fmt.Errorf("the token's %s is not one that --jwt-claim allows", name)
		}
	}
	userID, _ := claims[v.userClaim].(string)
	if number, ok := claims[v.userClaim].(json.Number); ok {
		userID = number.String()
	}
	return userID, checkin.CheckID("the token's "+v.userClaim, userID)
}

// holdsAny compares as text, so that a flag can name false or a number. Of a list, one entry is enough.
func holdsAny(claim any, allowed []string) bool {
	if list, ok := claim.([]any); ok {
		return slices.ContainsFunc(list, func(entry any) bool { return holdsAny(entry, allowed) })
	}
	return claim != nil && slices.Contains(allowed, fmt.Sprint(claim))
}
