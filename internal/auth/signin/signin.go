// Package signin lets staff sign in through an OpenID Connect provider, and hands the
// page a key. A sign-in under way is kept in the browser, so any server can finish it.
package signin

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"daymark/checkin/fault"
	"daymark/internal/auth"
	"daymark/store/access"
)

// The cookies go only to the paths below auth/, and never to the API.
const (
	// attemptCookie is followed by the state, so that two tabs can sign in at once.
	attemptCookie = "daymark_attempt_"
	attemptLasts  = 10 * time.Minute
	// keyCookie carries the key to the page. In a URL it would stay in the browser's history.
	keyCookie = "daymark_key"
	keyWaits  = time.Minute
)

type routes struct {
	cfg      Config
	provider *provider
	people   *access.Directory
	log      *slog.Logger
}

// Handler serves the paths below /auth/, for settings that passed Check.
func Handler(cfg Config, people *access.Directory, log *slog.Logger) http.Handler {
	s := routes{cfg, &provider{cfg: cfg}, people, log}
	mux := http.NewServeMux()
	mux.Handle("GET /auth/options", s.handle(s.options))
	mux.Handle("POST /auth/logout", s.handle(s.logout))
	if cfg.Enabled() {
		mux.Handle("GET /auth/login", s.handle(s.login))
		mux.Handle("GET /auth/callback", s.handle(s.callback))
		mux.Handle("POST /auth/key", s.handle(s.key))
	}
	return mux
}

// options tells the page where to sign in, or null if only keys are taken.
func (s routes) options(w http.ResponseWriter, _ *http.Request) error {
	var login *string
	if s.cfg.Enabled() {
		login = new(s.cfg.Home() + "auth/login")
	}
	return answer(w, map[string]*string{"login": login})
}

// attempt is what only the browser that began a sign-in knows.
type attempt struct {
	nonce, verifier string
	// page is where to go afterwards, below the public URL.
	page string
}

// maxPageBytes keeps an attempt within the 4,096 bytes of a cookie, however it is escaped.
const maxPageBytes = 1000

func (s routes) login(w http.ResponseWriter, r *http.Request) error {
	state, a := rand.Text(), attempt{nonce: rand.Text(), verifier: oauth2.GenerateVerifier()}
	if page := r.URL.Query().Get("to"); len(page) <= maxPageBytes {
		a.page = page
	}
	to, err := s.provider.loginURL(r.Context(), state, a)
	if err != nil {
		return err
	}
	s.setCookie(w, attemptCookie+state, url.Values{"nonce": {a.nonce}, "verifier": {a.verifier}, "page": {a.page}}.Encode(), attemptLasts)
	http.Redirect(w, r, to, http.StatusSeeOther)
	return nil
}

func (s routes) callback(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	kept, _ := url.ParseQuery(s.takeCookie(w, r, attemptCookie+query.Get("state")))
	a := attempt{kept.Get("nonce"), kept.Get("verifier"), kept.Get("page")}
	if a.nonce == "" {
		return refuse("its state is wrong: it was not begun in this browser, took over ten minutes, or is finished already")
	}
	if query.Has("error") {
		return refuse("the provider answered %.40q", query.Get("error"))
	}
	address, err := s.provider.addressFor(r.Context(), query.Get("code"), a)
	if err != nil {
		return err
	}
	key, err := s.people.SignIn(r.Context(), address)
	if err != nil {
		return err
	}
	s.log.InfoContext(r.Context(), "signed in", "person", address)
	s.setCookie(w, keyCookie, key, keyWaits)
	// The public URL ends in a slash, so no page can lead to another host.
	page, _, _ := strings.Cut(strings.TrimLeft(a.page, "/"), "#")
	http.Redirect(w, r, s.cfg.Home()+page+"#signed-in", http.StatusSeeOther)
	return nil
}

// key gives the page the key of the sign-in that has just ended.
func (s routes) key(w http.ResponseWriter, r *http.Request) error {
	key := s.takeCookie(w, r, keyCookie)
	if key == "" {
		return refuse("no sign-in has just ended in this browser")
	}
	return answer(w, map[string]string{"key": key})
}

func (s routes) logout(w http.ResponseWriter, r *http.Request) error {
	if key := auth.Credential(r.Header.Get("Authorization")); access.IsKey(key) {
		if err := s.people.SignOut(r.Context(), key); err != nil {
			return err
		}
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (s routes) setCookie(w http.ResponseWriter, name, value string, lasts time.Duration) {
	below, _ := url.Parse(s.cfg.Home() + "auth/")
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: value, Path: below.EscapedPath(), MaxAge: int(lasts.Seconds()),
		HttpOnly: true, Secure: below.Scheme == "https", SameSite: http.SameSiteLaxMode,
	})
}

// takeCookie returns a cookie's value or "", and removes the cookie.
func (s routes) takeCookie(w http.ResponseWriter, r *http.Request, name string) string {
	cookie, err := r.Cookie(name)
	if err != nil {
		return ""
	}
	s.setCookie(w, name, "", -time.Second)
	return cookie.Value
}

func answer(w http.ResponseWriter, body any) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(body)
}

// handle shows a failure as plain text, since a person is looking at it.
func (s routes) handle(route func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		err := route(w, r)
		if err == nil {
			return
		}
		status, reason := http.StatusServiceUnavailable, "the server could not finish it"
		if known, ok := errors.AsType[*fault.Error](err); ok {
			reason = known.Message
		}
		if fault.CodeOf(err) == fault.Forbidden {
			status = http.StatusForbidden
		} else {
			s.log.WarnContext(r.Context(), "a sign-in failed", "error", err)
		}
		http.Error(w, "The sign-in failed: "+reason+".\n\nStart again at "+s.cfg.Home(), status)
	}
}
