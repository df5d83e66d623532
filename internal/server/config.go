package server

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"

	"daymark/internal/auth"
	"daymark/internal/auth/signin"
)

// Config is the flags of the HTTP server.
type Config struct {
	Listen      string        `name:"listen" default:"${listen}" placeholder:"HOST:PORT" help:"The address to serve on (default: 127.0.0.1:8080, or every address if the variable PORT names a port)."`
	CORSOrigins []string      `name:"cors-origins" placeholder:"ORIGIN" help:"Origins whose pages may call the API, such as https://app.example.com."`
	UserRate    float64       `name:"user-rate" default:"20" placeholder:"N" help:"Requests a second for each user with a token, on each server (default: ${default}). 0 lifts this limit and the one on heavy requests."`
	Auth        auth.Config   `embed:""`
	SignIn      signin.Config `embed:"" group:"Single sign-on"`
}

// DefaultListen returns the address for a Config that names none. Hosting
// platforms set PORT, and reach the process from outside its container.
func DefaultListen() string {
	if port := os.Getenv("PORT"); port != "" {
		return ":" + port
	}
	return "127.0.0.1:8080"
}

// Check refuses settings that are wrong or unsafe.
func (c Config) Check() error {
	if err := cmp.Or(c.Auth.Check(), c.SignIn.Check()); err != nil {
		return err
	}
	host, _, err := net.SplitHostPort(c.Listen)
	switch {
	case err != nil:
		return fmt.Errorf("--listen must be HOST:PORT, such as 127.0.0.1:8080, not %q", c.Listen)
	case c.Auth.NoAuth && c.tellsCallersApart():
		return errors.New("--no-auth makes everyone an admin, so it cannot go with keys, users' tokens or single sign-on")
	case c.Auth.NoAuth && !isLoopback(host):
		return fmt.Errorf("with --no-auth, demo or --test-clock, listening on %s (--listen or PORT) would make anyone on the network an admin: set --admin-keys, or listen on 127.0.0.1", c.Listen)
	case c.Auth.NoAuth && slices.Contains(c.CORSOrigins, "*"):
		return errors.New("with --no-auth, demo or --test-clock, --cors-origins * would make any web site an admin: set --admin-keys, or name the origins")
	case !(c.UserRate >= 0 && c.UserRate <= math.MaxInt32):
		return fmt.Errorf("--user-rate must be a number of requests a second, or 0 for no limit, not %v", c.UserRate)
	}
	for _, origin := range c.CORSOrigins {
		if origin != "*" && !isOrigin(origin) {
			return fmt.Errorf("--cors-origins: %q is not an origin such as https://app.example.com, with no path or last slash", origin)
		}
		if strings.Count(origin, "*") > 1 {
			return fmt.Errorf("--cors-origins: %q has more than one *, so it would match nothing: one * can stand for several parts of a name", origin)
		}
	}
	return nil
}

func (c Config) tellsCallersApart() bool { return !c.Auth.Empty() || c.SignIn.Enabled() }

// ImplyNoAuth opens a server that is only for trying things, unless it is set to tell callers apart.
func (c *Config) ImplyNoAuth() { c.Auth.NoAuth = c.Auth.NoAuth || !c.tellsCallersApart() }

// origins returns the allowed origins as browsers write them, without a default port.
func (c Config) origins() (origins []string) {
	for _, origin := range c.CORSOrigins {
		origin = strings.ToLower(origin)
		switch scheme, _, _ := strings.Cut(origin, "://"); scheme {
		case "https":
			origin = strings.TrimSuffix(origin, ":443")
		case "http":
			origin = strings.TrimSuffix(origin, ":80")
		}
		origins = append(origins, origin)
	}
	return origins
}

func isOrigin(text string) bool {
	u, err := url.Parse(text)
	return err == nil && u.Host != "" && strings.EqualFold(text, u.Scheme+"://"+u.Host)
}
