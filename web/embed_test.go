package web

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func get(path string, header http.Header) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, path, nil)
	request.Header = header
	response := httptest.NewRecorder()
	Handler().ServeHTTP(response, request)
	return response
}

// found returns the first group of each match.
func found(t *testing.T, pattern, text string) (groups []string) {
	t.Helper()
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	require.NotEmpty(t, groups, pattern)
	return groups
}

func TestEveryRouteOfTheAppServesTheDashboard(t *testing.T) {
	app, err := os.ReadFile("src/app/App.tsx")
	require.NoError(t, err)

	for _, path := range found(t, `<Route path="([^"]+)"`, string(app)) {
		response := get(path+"?program=default", nil)
		assert.Equal(t, http.StatusOK, response.Code, path)
		assert.Contains(t, response.Body.String(), "<title>Daymark</title>", path)
	}
}

func TestPagesAreNeverStaleAndRunOnlyTheirOwnScripts(t *testing.T) {
	for _, path := range []string{"/", "/playground"} {
		header := get(path, nil).Header()
		assert.Equal(t, "no-cache", header.Get("Cache-Control"), path)

		policy := header.Get("Content-Security-Policy")
		assert.Contains(t, policy, "default-src 'self';", path)
		assert.Contains(t, policy, "frame-ancestors 'none'", path)
		assert.NotContains(t, policy, "script-src", path)
	}
}

func TestWhatAPageLoadsIsServedForGood(t *testing.T) {
	for _, page := range []string{"/", "/playground"} {
		for _, path := range found(t, `(?:src|href)="\.([^"]+)"`, get(page, nil).Body.String()) {
			response := get(path, nil)
			assert.Equal(t, http.StatusOK, response.Code, path)
			assert.Contains(t, response.Header().Get("Cache-Control"), "immutable", path)
			assert.Equal(t, "nosniff", response.Header().Get("X-Content-Type-Options"), path)
		}
	}
}

func TestAPageFindsItsFilesUnderASubPath(t *testing.T) {
	for _, c := range []struct {
		page   string
		prefix []string
		want   string
	}{
		{"/user", nil, "./"},
		{"/program/new", nil, "./../"},
		{"/", []string{"/tools/daymark/"}, "/tools/daymark/"},
		{"/program/new", []string{"/tools", "/daymark"}, "/tools/daymark/"},
		{"/", []string{"/"}, "./"},
		{"/", []string{"https://other.example"}, "./"},
		{"/", []string{`/a"b`}, "./"},
	} {
		html := get(c.page, http.Header{prefixHeader: c.prefix}).Body.String()
		for _, root := range found(t, `(?:src|href)="([^"]*)assets/`, html) {
			assert.Equal(t, c.want, root, c)
		}
	}
}

func TestScriptsAreCompressed(t *testing.T) {
	script := found(t, `src="\.([^"]+\.js)"`, get("/", nil).Body.String())[0]

	unzipped, err := gzip.NewReader(get(script, http.Header{"Accept-Encoding": {"gzip"}}).Body)
	require.NoError(t, err)
	body, err := io.ReadAll(unzipped)
	require.NoError(t, err)
	assert.Equal(t, get(script, nil).Body.Bytes(), body)
}

func TestOtherPathsAreNotFound(t *testing.T) {
	for _, path := range []string{"/nowhere", "/retention/more", "/assets/", "/assets/gone.js", "/assets/..%2Findex.html"} {
		response := get(path, nil)
		assert.Equal(t, http.StatusNotFound, response.Code, path)
		assert.Empty(t, response.Header().Get("Cache-Control"), path)
	}
}
