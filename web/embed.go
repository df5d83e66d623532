// Package web serves the dashboard, the playground and the widget, which `npm run build` writes to dist.
package web

import (
	"embed"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"strings"

	"github.com/klauspost/compress/gzhttp"
)

//go:embed dist
var dist embed.FS

// dashboardRoutes are the paths that src/app/App.tsx renders in the browser.
var dashboardRoutes = []string{
	"/{$}", "/retention", "/rewards", "/leaderboards", "/contests", "/segments", "/user", "/program", "/program/new", "/access",
}

const (
	dashboardPolicy = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
	// GraphiQL keeps its fonts inside its style sheet, and its dialogs add style elements.
	playgroundPolicy = dashboardPolicy + "; style-src 'self' 'unsafe-inline'; font-src 'self' data:"
)

// Handler serves the dashboard, the playground, their assets and the widget. Any other path is not found.
func Handler() http.Handler {
	mux := http.NewServeMux()
	for _, route := range dashboardRoutes {
		mux.Handle("GET "+route, page("dist/index.html", dashboardPolicy))
	}
	mux.Handle("GET /playground", page("dist/playground.html", playgroundPolicy))
	mux.HandleFunc("GET /assets/{name}", asset)
	mux.HandleFunc("GET /widget.js", widget)
	// With the library's defaults the first page's scripts are a tenth larger, and past their budget.
	compress, err := gzhttp.NewWrapper(gzhttp.CompressionLevel(8), gzhttp.EnableZstd(false))
	if err != nil {
		panic(err)
	}
	return compress(mux)
}

// DemoHandler is Handler with a page that runs the widget. The page checks in
// as any user, so it is for sample data only.
func DemoHandler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /widget", page("dist/widget.html", dashboardPolicy))
	mux.Handle("/", Handler())
	return mux
}

var (
	// ownLink is the start of a page's link to a file or a page of this server.
	ownLink   = regexp.MustCompile(`\b(src|href)="\.?/`)
	plainPath = regexp.MustCompile(`^(/[\w~-][\w.~-]*)+/$`)
)

// page points a page's links at the server's root, wherever a proxy has put that.
func page(file, policy string) http.HandlerFunc {
	html, err := dist.ReadFile(file)
	if err != nil {
		panic(err)
	}
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Add("Vary", prefixHeader)
		setCaching(w, "no-cache")
		_, _ = w.Write(ownLink.ReplaceAll(html, []byte(`$1="`+rootOf(r))))
	}
}

const prefixHeader = "X-Forwarded-Prefix"

// rootOf returns a link from the requested page to the server's root. A relative
// one does not work from /daymark with no last slash, which Traefik passes on
// as /, so the prefix that the proxy names comes first.
func rootOf(r *http.Request) string {
	if prefix := path.Join(r.Header.Values(prefixHeader)...) + "/"; plainPath.MatchString(prefix) {
		return prefix
	}
	return "./" + strings.Repeat("../", strings.Count(r.URL.Path, "/")-1)
}

// asset lets browsers keep a file for good, since its name holds a hash of its content.
func asset(w http.ResponseWriter, r *http.Request) {
	file := "dist/assets/" + r.PathValue("name")
	if info, err := fs.Stat(dist, file); err != nil || info.IsDir() {
		http.NotFound(w, r)
		return
	}
	serve(w, r, file, "public, max-age=31536000, immutable")
}

// widget may be loaded by any site, so that it can tell one that the API does
// not allow what to do. Its name is fixed, so browsers keep it only briefly.
func widget(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Access-Control-Allow-Origin", "*")
	serve(w, r, "dist/widget.js", "public, max-age=600")
}

func serve(w http.ResponseWriter, r *http.Request, file, cacheControl string) {
	setCaching(w, cacheControl)
	http.ServeFileFS(w, r, dist, file)
}

func setCaching(w http.ResponseWriter, cacheControl string) {
	w.Header().Set("Cache-Control", cacheControl)
	w.Header().Set("X-Content-Type-Options", "nosniff")
}
