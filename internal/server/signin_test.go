package server_test

import (
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/golang-jwt/jwt/v5"
	"github.com/oauth2-proxy/mockoidc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
)

// office is a provider, and servers that a proxy takes turns with under a sub-path.
type office struct {
	provider *mockoidc.MockOIDC
	servers  []*apitest.Server
	home     string
	browser  *http.Client
}

func newOffice(t *testing.T, site apitest.Site, servers int) *office {
	provider, err := mockoidc.NewServer(nil)
	require.NoError(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, provider.Start(listener, nil))
	t.Cleanup(func() { _ = provider.Server.Close() })

	o := &office{provider: provider}
	var turn atomic.Int64
	proxy := httptest.NewServer(http.StripPrefix("/staff", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		target, _ := url.Parse(o.servers[int(turn.Add(1))%servers].URL)
		r.SetURL(target)
	}}))
	t.Cleanup(proxy.Close)
	o.home = proxy.URL + "/staff/"
	for range servers {
		o.servers = append(o.servers, site.ServeAt(t, now, "--admin-keys", adminKey, "--public-url", proxy.URL+"/staff",
			"--oidc-issuer", provider.Issuer(), "--oidc-client-id="+provider.ClientID, "--oidc-client-secret="+provider.ClientSecret))
	}
	jar, _ := cookiejar.New(nil)
	o.browser = &http.Client{Jar: jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	mutate(t, o.servers[0].As(adminKey), `savePerson(input: {name: "Kim@Example.com", role: SERVER, programs: ["default"]})`)
	return o
}

func (o *office) visit(t *testing.T, method, address string) exchange {
	request, err := http.NewRequestWithContext(t.Context(), method, address, nil)
	require.NoError(t, err)
	response, err := o.browser.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return exchange{Reply: apitest.Reply{Status: response.StatusCode}, Header: response.Header, Body: string(body)}
}

// begin returns the address that the provider sends the browser back to.
func (o *office) begin(t *testing.T, who mockoidc.User) *url.URL {
	o.provider.QueueUser(who)
	atProvider := o.visit(t, "GET", o.home+"auth/login?to="+url.QueryEscape("user?id=ann")).Header.Get("Location")
	require.Contains(t, atProvider, "code_challenge_method=S256")
	back, err := url.Parse(o.visit(t, "GET", atProvider).Header.Get("Location"))
	require.NoError(t, err)
	return back
}

func (o *office) signIn(t *testing.T, who mockoidc.User) (key string) {
	done := o.visit(t, "GET", o.begin(t, who).String())
	require.Equal(t, o.home+"user?id=ann#signed-in", done.Header.Get("Location"), done.Body)
	var given struct{ Key string }
	require.NoError(t, json.Unmarshal([]byte(o.visit(t, "POST", o.home+"auth/key").Body), &given))
	return given.Key
}

// account is Kim's, with some claims of the ID token replaced. Nil leaves one out.
type account map[string]any

func (account) ID() string { return "kim" }

func (account) Userinfo([]string) ([]byte, error) {
	return []byte(`{"sub": "kim", "email": "kim@example.com", "email_verified": true}`), nil
}

func (a account) Claims(_ []string, base *mockoidc.IDTokenClaims) (jwt.Claims, error) {
	claims := jwt.MapClaims{
		"iss": base.Issuer, "aud": base.Audience, "exp": base.ExpiresAt, "sub": base.Subject, "nonce": base.Nonce,
		"email": "KIM@example.com", "email_verified": true,
	}
	for name, value := range a {
		if claims[name] = value; value == nil {
			delete(claims, name)
		}
	}
	return claims, nil
}

func TestAPersonSignsInThroughTwoServersUnderASubPath(t *testing.T) {
	t.Parallel()
	o := newOffice(t, apitest.Redis(t), 2)
	assert.JSONEq(t, `{"login": "`+o.home+`auth/login"}`, o.visit(t, "GET", o.home+"auth/options").Body)

	key := o.signIn(t, account{})

	assert.Equal(t, http.StatusForbidden, o.visit(t, "POST", o.home+"auth/key").Status, "the page gets its key once")
	for _, server := range o.servers {
		assert.JSONEq(t, `{"viewer": {"name": "kim@example.com", "role": "SERVER", "programs": ["default"]}}`,
			server.As(key).Do(t, `{ viewer { name role programs } }`, nil))
		assert.NotContains(t, server.Log(), key)
	}
	kim, admin := o.servers[0].As(key), o.servers[0].As(adminKey)
	mutate(t, kim, `checkIn(input: {userId: "ann"})`)
	assert.Equal(t, []auditEntry{{"kim@example.com", "checkIn", "default", "ann", `{"userId":"ann"}`}}, auditOf(t, kim, ""))

	mutate(t, admin, `savePerson(input: {name: "kim@example.com", role: ANALYST})`)
	assert.JSONEq(t, `{"viewer": {"role": "ANALYST", "programs": null}}`, kim.Do(t, `{ viewer { role programs } }`, nil))

	admin.Do(t, `mutation { revokeAccess(name: "KIM@example.com") }`, nil)
	mutate(t, admin, `savePerson(input: {name: "kim@example.com", role: ADMIN})`)
	code, _ := kim.Refused(t, `{ now }`, nil)
	assert.Equal(t, "UNAUTHENTICATED", code, "a sign-in does not come back with its person")
}

func TestEachWayOfVerifyingAnAddressIsTakenAndSigningOutEndsOneKey(t *testing.T) {
	t.Parallel()
	o := newOffice(t, apitest.Embedded(t), 1)
	server := o.servers[0]
	keys := []string{
		o.signIn(t, account{"email": nil, "email_verified": nil}),
		o.signIn(t, account{"email_verified": "true"}),
		o.signIn(t, account{"email_verified": nil, "xms_edov": true}),
		createKey(t, server, "backend", "SERVER"),
	}

	for _, key := range []string{keys[0], keys[3]} {
		assert.Equal(t, http.StatusNoContent, send(t, "POST", o.home+"auth/logout", "", bearer(key)).Status)
	}

	code, _ := server.As(keys[0]).Refused(t, `{ now }`, nil)
	assert.Equal(t, "UNAUTHENTICATED", code)
	for _, key := range keys[1:] {
		server.As(key).Do(t, `{ now }`, nil)
	}
}

func TestAWrongSignInIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	o := newOffice(t, apitest.Embedded(t), 1)
	refused := func(back *url.URL, want string) {
		t.Helper()
		reply := o.visit(t, "GET", back.String())
		assert.Equal(t, http.StatusForbidden, reply.Status, want)
		assert.Contains(t, reply.Body, want)
		assert.Equal(t, http.StatusForbidden, o.visit(t, "POST", o.home+"auth/key").Status, want)
	}
	with := func(back *url.URL, name, value string) *url.URL {
		query := back.Query()
		query.Set(name, value)
		back.RawQuery = query.Encode()
		return back
	}
	for want, who := range map[string]account{
		"wrong nonce":                          {"nonce": "another"},
		"expected audience":                    {"aud": "another-app"},
		"issued by a different provider":       {"iss": "https://another.example"},
		"token is expired":                     {"exp": 1},
		`not verified the address "KIM@`:       {"email_verified": false},
		`not verified the address "kim@`:       {"email": "kim@example.com", "email_verified": nil, "xms_edov": false},
		"no email address":                     {"email": nil},
		"another person":                       {"sub": "eve", "email_verified": nil},
		`"eve@example.com" has no access`:      {"email": "eve@example.com"},
		"\u212aim@example.com\" has no access": {"email": "\u212aim@example.com"},
	} {
		refused(o.begin(t, who), want)
	}
	refused(with(o.begin(t, account{}), "state", "another"), "state is wrong")
	refused(with(o.begin(t, account{}), "error", "access_denied"), `answered "access_denied"`)

	used := o.begin(t, account{})
	require.Equal(t, http.StatusSeeOther, o.visit(t, "GET", used.String()).Status)
	require.Equal(t, http.StatusOK, o.visit(t, "POST", o.home+"auth/key").Status)
	refused(used, "finished already")
	refused(with(o.begin(t, account{}), "code", used.Query().Get("code")), "used before")
}

func TestKeysWorkWhileTheProviderIsDown(t *testing.T) {
	t.Parallel()
	o := newOffice(t, apitest.Embedded(t), 1)
	o.provider.QueueError(&mockoidc.ServerError{Code: http.StatusBadGateway})
	down := o.visit(t, "GET", o.home+"auth/login")
	assert.Equal(t, http.StatusServiceUnavailable, down.Status)
	assert.Contains(t, down.Body, "keys still work")

	key, unfinished := o.signIn(t, account{}), o.begin(t, account{})
	require.NoError(t, o.provider.Server.Close())

	assert.Equal(t, http.StatusServiceUnavailable, o.visit(t, "GET", unfinished.String()).Status)
	o.servers[0].As(key).Do(t, `{ now }`, nil)
	assert.JSONEq(t, `{"login": null}`, send(t, "GET", serveLocked(t).URL+"/auth/options", "", nil).Body)
}
