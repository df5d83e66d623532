package auth_test

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha1"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"log/slog"
	"math/big"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/MicahParks/jwkset"
	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin/fault"
	"daymark/internal/auth"
)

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

func (l *loginServer) config() auth.Config {
	return auth.Config{JWKSURL: l.URL, JWTAudience: "daymark"}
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
	callers := authenticator(t, login.config())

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
	callers := authenticator(t, login.config())

	for i := range 100 {
		require.False(t, accepts(callers, bearer(t, jwt.SigningMethodEdDSA, fmt.Sprint(i), private, nil)))
	}

	require.Less(t, login.fetches.Load(), int32(10))
	require.True(t, accepts(callers, bearer(t, jwt.SigningMethodEdDSA, "real", private, nil)))
}

func TestKeysWorkAndTokensWaitWhileTheProviderIsDownAtTheStart(t *testing.T) {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	require.NoError(t, err)
	login, token := startLoginServer(t), bearer(t, jwt.SigningMethodEdDSA, "real", private, nil)
	config := login.config()
	config.ServerKeys = []string{"the-key-of-a-backend"}
	callers := authenticator(t, config)

	_, err = callers.Identify(t.Context(), "Bearer the-key-of-a-backend")
	require.NoError(t, err)
	_, err = callers.Identify(t.Context(), token)
	require.Equal(t, fault.Unavailable, fault.CodeOf(err))

	login.publish(t, map[string]any{"real": public})
	require.True(t, accepts(callers, token))
}

func TestANegativeSerialNumberAndAThumbprintInHexDoNoHarm(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(t, err)
	certificate, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{SerialNumber: big.NewInt(0x7f7f7f7f)}, &x509.Certificate{}, key.Public(), key)
	require.NoError(t, err)
	certificate = bytes.Replace(certificate, []byte{0x7f, 0x7f, 0x7f, 0x7f}, []byte{0x80, 1, 1, 1}, 1)
	_, err = x509.ParseCertificate(certificate)
	require.ErrorContains(t, err, "negative serial number")
	login := startLoginServer(t)
	login.publish(t, map[string]any{"old": key.Public()})
	published := &login.keys.Load().Keys[0]
	published.X5C = []string{base64.StdEncoding.EncodeToString(certificate)}
	published.X5T = base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, "%X", sha1.Sum(certificate)))

	callers := authenticator(t, login.config())

	require.True(t, accepts(callers, bearer(t, jwt.SigningMethodRS256, "old", key, nil)))
}

func TestWhatIsLoggedAboutAKeySet(t *testing.T) {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	require.NoError(t, err)
	login := startLoginServer(t)
	login.publish(t, map[string]any{"real": public})
	start := func(config auth.Config) (*auth.Authenticator, *bytes.Buffer) {
		log := &bytes.Buffer{}
		callers, err := auth.New(t.Context(), config, nil, slog.New(slog.NewTextHandler(log, nil)))
		require.NoError(t, err)
		return callers, log
	}

	callers, log := start(login.config())
	assert.Empty(t, log.String())

	login.publish(t, nil)
	assert.False(t, accepts(callers, bearer(t, jwt.SigningMethodEdDSA, "unknown", private, nil)))
	assert.Regexp(t, "could not fetch.*holds no keys", log.String())
	assert.True(t, accepts(callers, bearer(t, jwt.SigningMethodEdDSA, "real", private, nil)), "the last keys stay")
}
