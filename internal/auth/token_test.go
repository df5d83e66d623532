package auth_test

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/MicahParks/jwkset"
	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/auth"
	"daymark/internal/fault"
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
	caller, err := callers.Identify(header)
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
		"a number for sub":  {with(jwt.MapClaims{"sub": 42}), "sub is invalid"},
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
			caller, err := callers.Identify(c.header)
			require.Equal(t, fault.Unauthenticated, fault.CodeOf(err))
			require.ErrorContains(t, err, c.want)
			require.Zero(t, caller)
		})
	}
}

// loginServer publishes a JWK Set. It fails until it has one.
type loginServer struct {
	*httptest.Server
	keys    atomic.Pointer[jwkset.JWKSMarshal]
	fetches atomic.Int32
}

func startLoginServer(t *testing.T) *loginServer {
	login := &loginServer{}
	login.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		login.fetches.Add(1)
		keys := login.keys.Load()
		if keys == nil {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		assert.NoError(t, json.NewEncoder(w).Encode(keys))
	}))
	t.Cleanup(login.Close)
	return login
}

func (l *loginServer) publish(t *testing.T, keys map[string]any) {
	var set jwkset.JWKSMarshal
	for id, key := range keys {
		jwk, err := jwkset.NewJWKFromKey(key, jwkset.JWKOptions{Metadata: jwkset.JWKMetadataOptions{KID: id}})
		require.NoError(t, err)
		set.Keys = append(set.Keys, jwk.Marshal())
	}
	l.keys.Store(&set)
}

func TestTokensSignedWithARotatingKeySet(t *testing.T) {
	oldKey, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(t, err)
	newKey, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	oldToken := bearer(t, jwt.SigningMethodRS256, "old", oldKey, nil)
	newToken := bearer(t, jwt.SigningMethodES256, "new", newKey, nil)
	login := startLoginServer(t)
	login.publish(t, map[string]any{"old": oldKey.Public()})
	callers := authenticator(t, auth.Config{JWKSURL: login.URL})

	require.True(t, accepts(callers, oldToken))
	publicKey := x509.MarshalPKCS1PublicKey(&oldKey.PublicKey)
	require.False(t, accepts(callers, bearer(t, jwt.SigningMethodHS256, "old", publicKey, nil)), "the public key as a secret")
	require.False(t, accepts(callers, bearer(t, jwt.SigningMethodES256, "old", newKey, nil)), "another key under a known id")

	login.keys.Store(nil)
	require.False(t, accepts(callers, newToken), "not published yet")
	require.True(t, accepts(callers, oldToken), "the keys outlast an outage")

	login.publish(t, map[string]any{"new": newKey.Public()})
	require.True(t, accepts(callers, newToken))
	require.False(t, accepts(callers, oldToken), "withdrawn")
}

func TestMadeUpKeyIDsDoNotFloodTheLoginServer(t *testing.T) {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	require.NoError(t, err)
	login := startLoginServer(t)
	login.publish(t, map[string]any{"real": public})
	callers := authenticator(t, auth.Config{JWKSURL: login.URL})

	for i := range 100 {
		require.False(t, accepts(callers, bearer(t, jwt.SigningMethodEdDSA, fmt.Sprint(i), private, nil)))
	}

	require.Less(t, login.fetches.Load(), int32(10))
	require.True(t, accepts(callers, bearer(t, jwt.SigningMethodEdDSA, "real", private, nil)))
}

func TestAKeySetThatCannotBeUsedStopsTheStart(t *testing.T) {
	login := startLoginServer(t)
	start := func() error {
		_, err := auth.New(t.Context(), auth.Config{JWKSURL: login.URL}, slog.New(slog.DiscardHandler))
		return err
	}

	require.ErrorContains(t, start(), "502")
	login.publish(t, nil)
	require.ErrorContains(t, start(), "--jwks-url: the answer holds no keys")
}
