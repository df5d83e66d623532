package auth_test

import (
	"context"
	"encoding/json"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin/fault"
	"daymark/internal/auth"
)

// bearer signs a good token for ann, but for the changes. A nil removes a claim.
func bearer(t *testing.T, method jwt.SigningMethod, keyID string, key any, changes jwt.MapClaims) string {
	t.Helper()
	claims := jwt.MapClaims{"sub": "ann", "exp": in(time.Hour), "iss": "login", "aud": "daymark"}
	maps.Copy(claims, changes)
	maps.DeleteFunc(claims, func(_ string, value any) bool { return value == nil })
	token := jwt.NewWithClaims(method, claims)
	token.Header["kid"] = keyID
	signed, err := token.SignedString(key)
	require.NoError(t, err)
	return "Bearer " + signed
}

func in(d time.Duration) int64 { return time.Now().Add(d).Unix() }

func accepts(callers *auth.Authenticator, header string) bool {
	caller, err := callers.Identify(context.Background(), header)
	return err == nil && caller.Role == auth.RoleUser && *caller.UserID == "ann"
}

func TestTokensSignedWithASecret(t *testing.T) {
	secret := []byte("the-secret-of-the-login-server")
	callers := authenticator(t, auth.Config{JWTSecret: string(secret), JWTIssuer: "login", JWTAudience: "daymark"})
	with := func(changes jwt.MapClaims) string { return bearer(t, jwt.SigningMethodHS256, "", secret, changes) }

	assert.True(t, accepts(callers, with(nil)))
	assert.True(t, accepts(callers, with(jwt.MapClaims{"aud": []string{"shop", "daymark"}})), "one audience of several")
	assert.True(t, accepts(callers, with(jwt.MapClaims{"nbf": in(20 * time.Second)})), "a login server that runs ahead")
	assert.True(t, accepts(callers, with(jwt.MapClaims{"role": "ADMIN"})), "no claim raises the role")

	for name, c := range map[string]struct{ header, want string }{
		"just expired":      {with(jwt.MapClaims{"exp": in(-time.Second)}), "expired"},
		"long expired":      {with(jwt.MapClaims{"exp": in(-time.Hour)}), "expired"},
		"never expiring":    {with(jwt.MapClaims{"exp": nil}), "exp claim is required"},
		"not valid yet":     {with(jwt.MapClaims{"nbf": in(time.Hour)}), "not valid yet"},
		"no sub":            {with(jwt.MapClaims{"sub": nil}), "sub: must have 1 to 128 bytes"},
		"a sub too long":    {with(jwt.MapClaims{"sub": strings.Repeat("a", 129)}), "sub: must have 1 to 128 bytes"},
		"half a character":  {with(jwt.MapClaims{"sub": json.RawMessage(`"x\ud83d"`)}), "surrogate"},
		"a list for sub":    {with(jwt.MapClaims{"sub": []string{"ann"}}), "sub: must have 1 to 128 bytes"},
		"another issuer":    {with(jwt.MapClaims{"iss": "other"}), "invalid issuer"},
		"no issuer":         {with(jwt.MapClaims{"iss": nil}), "iss claim is required"},
		"another audience":  {with(jwt.MapClaims{"aud": "shop"}), "invalid audience"},
		"no audience":       {with(jwt.MapClaims{"aud": nil}), "aud claim is required"},
		"another secret":    {bearer(t, jwt.SigningMethodHS256, "", []byte("another"), nil), "not valid"},
		"another algorithm": {bearer(t, jwt.SigningMethodHS512, "", secret, nil), "not valid"},
		"unsigned":          {bearer(t, jwt.SigningMethodNone, "", jwt.UnsafeAllowNoneSignatureType, nil), "not valid"},
		"the secret itself": {"Bearer " + string(secret), "not valid"},
	} {
		t.Run(name, func(t *testing.T) {
			caller, err := callers.Identify(t.Context(), c.header)
			require.Equal(t, fault.Unauthenticated, fault.CodeOf(err))
			require.ErrorContains(t, err, c.want)
			require.Zero(t, caller)
		})
	}
}

func TestRequiredClaimsAndAnotherClaimForTheUser(t *testing.T) {
	secret := []byte("the-secret-of-the-login-server")
	callers := authenticator(t, auth.Config{
		JWTSecret: string(secret), JWTUserClaim: "uid", JWTClaim: []string{"azp=web", "azp=ios", "is_anonymous=false"},
	})
	userOf := func(azp, anonymous, uid any) string {
		caller, err := callers.Identify(t.Context(), bearer(t, jwt.SigningMethodHS256, "", secret, jwt.MapClaims{"azp": azp, "is_anonymous": anonymous, "uid": uid}))
		if err != nil {
			return err.Error()
		}
		return *caller.UserID
	}

	assert.Equal(t, "bob", userOf("web", false, "bob"))
	assert.Equal(t, "9007199254740993", userOf([]string{"tv", "ios"}, false, int64(9007199254740993)))
	assert.Contains(t, userOf("shop", false, "bob"), "azp is not one")
	assert.Contains(t, userOf("web", true, "bob"), "is_anonymous is not one")
	assert.Contains(t, userOf("web", nil, "bob"), "is_anonymous is not one")
	assert.Contains(t, userOf("web", false, nil), "uid: must have")
}
