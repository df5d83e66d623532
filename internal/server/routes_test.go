package server_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
)

func TestUnsafeSettingsStopTheStart(t *testing.T) {
	for name, c := range map[string]struct {
		flags []string
		want  string
	}{
		"every address, no keys":      {[]string{"--no-auth", "--listen", ":0"}, "set --admin-keys"},
		"0.0.0.0, no keys":            {[]string{"--test-clock", now, "--listen", "0.0.0.0:0"}, "set --admin-keys"},
		"every origin, no keys":       {[]string{"--no-auth", "--cors-origins", "*"}, "set --admin-keys"},
		"keys and no keys":            {[]string{"--no-auth", "--admin-keys", adminKey}, "cannot go with keys"},
		"half of a provider":          {[]string{"--oidc-issuer", "http://127.0.0.1:1"}, "needs --oidc-client-id"},
		"a public URL with no scheme": {[]string{"--public-url", "daymark.example"}, "--public-url must be"},
		"a port alone":                {[]string{"--listen", "8080"}, "--listen must be HOST:PORT"},
		"a short key":                 {[]string{"--admin-keys", adminKey + ",short"}, "--admin-keys holds a key shorter than 16"},
		"an origin with a path":       {[]string{"--cors-origins", "https://app.example/"}, "is not an origin"},
		"an origin as a host":         {[]string{"--cors-origins", "app.example"}, "is not an origin"},
		"two wildcards":               {[]string{"--cors-origins", "https://*.*.example"}, "has more than one *"},
		"a negative rate":             {[]string{"--user-rate=-1"}, "--user-rate must be"},
	} {
		t.Run(name, func(t *testing.T) {
			output := apitest.Embedded(t).Run(t, append([]string{"serve"}, c.flags...)...)
			assert.NotZero(t, output.Code)
			assert.Contains(t, output.Stderr, c.want)
		})
	}
}

func TestWithoutKeysOnlyLoopbackIsAnswered(t *testing.T) {
	open, locked := serveOpen(t), serveLocked(t)
	for _, c := range []struct {
		headers headers
		want    int
	}{
		{headers{"Host": "localhost:8080"}, http.StatusOK},
		{headers{"Host": "127.0.0.1"}, http.StatusOK},
		{headers{"Host": "[::1]:8080"}, http.StatusOK},
		{headers{"Host": "rebound.example:8080"}, http.StatusForbidden},
		{headers{"Host": "localhost.rebound.example"}, http.StatusForbidden},
		{headers{"Host": "127.0.0.1.rebound.example"}, http.StatusForbidden},
		{headers{"X-Forwarded-For": "203.0.113.7"}, http.StatusForbidden},
	} {
		assert.Equal(t, c.want, send(t, "POST", open.URL+"/graphql", typenameBody, c.headers).Status, c.headers)
		assert.Equal(t, c.want, send(t, "GET", open.URL+"/metrics", "", c.headers).Status, c.headers)
		c.headers["Authorization"] = "Bearer " + adminKey
		assert.Equal(t, http.StatusOK, send(t, "POST", locked.URL+"/graphql", typenameBody, c.headers).Status, c.headers)
	}
}

func TestCORSIsForTheListedOriginsOnly(t *testing.T) {
	const allowOrigin = "Access-Control-Allow-Origin"
	listed, none := serveLocked(t, "--cors-origins", "https://app.example,https://*.preview.example,https://a.example:443,http://b.example:80,http://c.example:443"), serveLocked(t)
	preflight := func(server *apitest.Server, origin string) string {
		return send(t, "OPTIONS", server.URL+"/graphql", "", headers{
			"Origin": origin, "Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization,content-type",
		}).Header.Get(allowOrigin)
	}

	for _, origin := range []string{"https://app.example", "https://a.preview.example", "https://a.example", "http://b.example", "http://c.example:443"} {
		assert.Equal(t, origin, preflight(listed, origin))
	}
	for _, origin := range []string{"https://app.example.other.example", "http://app.example", "http://c.example", "null"} {
		assert.Empty(t, preflight(listed, origin), origin)
	}
	assert.Empty(t, preflight(none, "https://app.example"))

	refusal := send(t, "POST", listed.URL+"/graphql", typenameBody, headers{"Origin": "https://app.example"})
	assert.Equal(t, "UNAUTHENTICATED", refusal.Code())
	assert.Equal(t, "https://app.example", refusal.Header.Get(allowOrigin), "a page can read a refusal")
	assert.Equal(t, "Retry-After", refusal.Header.Get("Access-Control-Expose-Headers"))
}

func TestWhichRoutesNeedAKey(t *testing.T) {
	server := serveLocked(t)
	for _, path := range []string{"/", "/playground", "/healthz", "/readyz"} {
		assert.Equal(t, http.StatusOK, send(t, "GET", server.URL+path, "", nil).Status, path)
	}
	for credential, want := range map[string]int{
		"": http.StatusUnauthorized, tokenFor(t, "ann"): http.StatusForbidden, analystKey: http.StatusOK,
	} {
		assert.Equal(t, want, send(t, "GET", server.URL+"/metrics", "", bearer(credential)).Status)
	}
}

func TestMetricsGoByRootFieldAndHoldNothingAClientChose(t *testing.T) {
	server := serveLocked(t)
	user := server.As(tokenFor(t, "chosenUser"))
	user.Do(t, `mutation chosenName { chosenAlias: checkIn { status } checkIn { status } }`, nil)
	user.Refused(t, `{ dailyCount chosenAlias: program(id: "chosen") { id } }`, nil)
	user.Refused(t, `{ programs { id } }`, nil)
	user.Refused(t, `{ chosenField }`, nil)
	server.Refused(t, `{ dailyCount }`, nil)

	metrics := send(t, "GET", server.URL+"/metrics", "", bearer(analystKey)).Body

	for _, line := range []string{
		`# TYPE go_goroutines gauge`,
		`# TYPE process_cpu_seconds_total counter`,
		`# TYPE daymark_build_info gauge`,
		`daymark_requests_total{field="checkIn"} 1`,
		`daymark_requests_total{field="dailyCount"} 1`,
		`daymark_requests_total{field="none"} 2`,
		`daymark_request_duration_seconds_count{field="checkIn"} 1`,
		`daymark_request_errors_total{code="NOT_FOUND",field="program"} 1`,
		`daymark_request_errors_total{code="FORBIDDEN",field="programs"} 1`,
		`daymark_request_errors_total{code="GRAPHQL_VALIDATION_FAILED",field="none"} 1`,
		`daymark_request_errors_total{code="UNAUTHENTICATED",field="none"} 1`,
		`daymark_request_errors_total{code="NOT_FOUND",field="dailyCount"} 0`,
		`daymark_request_errors_total{code="INTERNAL",field="checkIn"} 0`,
		`daymark_request_errors_total{code="GRAPHQL_PARSE_FAILED",field="none"} 0`,
	} {
		assert.Contains(t, metrics, line+"\n")
	}
	assert.NotContains(t, metrics, "chosen")
}

func TestEachUserHasARateOfTheirOwn(t *testing.T) {
	// One request in 1,000 seconds, so that none comes back during the test.
	server := serveLocked(t, "--user-rate", "0.001")
	call := func(credential string) exchange {
		return send(t, "POST", server.URL+"/graphql", typenameBody, bearer(credential))
	}
	require.Equal(t, http.StatusOK, call(tokenFor(t, "ann")).Status)

	second := call(tokenFor(t, "ann"))

	assert.Equal(t, http.StatusTooManyRequests, second.Status)
	assert.Equal(t, "RATE_LIMITED", second.Code())
	assert.Regexp(t, `^(1000|9\d\d)$`, second.Header.Get("Retry-After"))
	for _, credential := range []string{tokenFor(t, "bob"), serverKey, serverKey} {
		assert.Equal(t, http.StatusOK, call(credential).Status)
	}
}

func TestPORTNamesTheAddressUnlessListenDoes(t *testing.T) {
	t.Setenv("PORT", "18080")
	refused := apitest.Embedded(t).Run(t, "serve", "--no-auth")
	assert.Contains(t, refused.Stderr, ":18080", "every address, where a server without keys may not listen")
	assert.NotContains(t, serveOpen(t).URL, ":18080")
}
