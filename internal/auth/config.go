package auth

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"unicode/utf8"
)

const minSecretLength = 16

// Config is the flags that say who may call.
type Config struct {
	AdminKeys    []string `name:"admin-keys" placeholder:"KEY" help:"Keys that may do everything. Each has 16 characters or more."`
	ServerKeys   []string `name:"server-keys" placeholder:"KEY" help:"Keys for your backend: everything but changing programs and the clock."`
	AnalystKeys  []string `name:"analyst-keys" placeholder:"KEY" help:"Keys for every query and no mutation."`
	NoAuth       bool     `name:"no-auth" help:"Take every caller for an admin. Only on loopback. demo and --test-clock imply it if no key or token is set."`
	JWTSecret    string   `name:"jwt-secret" placeholder:"SECRET" help:"Accept users' tokens signed with this HS256 secret."`
	JWKSURL      string   `name:"jwks-url" placeholder:"URL" help:"Accept users' tokens signed with a key from this JWK Set."`
	JWTIssuer    string   `name:"jwt-issuer" placeholder:"ISS" help:"The issuer that users' tokens must name."`
	JWTAudience  string   `name:"jwt-audience" placeholder:"AUD" help:"An audience that users' tokens must name."`
	JWTClaim     []string `name:"jwt-claim" placeholder:"NAME=VALUE" help:"A claim that users' tokens must have. Repeat it for more claims, or for more values of one."`
	JWTUserClaim string   `name:"jwt-user-claim" placeholder:"NAME" help:"The claim that holds the user's id, if it is not sub."`
}

// Empty reports whether no key or token is set.
func (c Config) Empty() bool { return len(c.keys()) == 0 && !c.acceptsTokens() }

func (c Config) acceptsTokens() bool { return c.JWTSecret != "" || c.JWKSURL != "" }

// Check refuses weak or contradictory settings. No error quotes a secret.
func (c Config) Check() error {
	if err := c.checkKeys(); err != nil {
		return err
	}
	switch {
	case c.JWTSecret != "" && c.JWKSURL != "":
		return errors.New("set --jwt-secret or --jwks-url, not both")
	case !c.acceptsTokens() && (c.JWTIssuer != "" || c.JWTAudience != "" || c.JWTUserClaim != "" || len(c.JWTClaim) > 0):
		return errors.New("--jwt-issuer, --jwt-audience, --jwt-claim and --jwt-user-claim need --jwt-secret or --jwks-url")
	case c.JWTSecret != "" && utf8.RuneCountInString(c.JWTSecret) < minSecretLength:
		return fmt.Errorf("--jwt-secret is shorter than %d characters", minSecretLength)
	case c.JWKSURL != "" && !isWebURL(c.JWKSURL):
		return errors.New("--jwks-url must be an https:// or http:// URL")
	case c.JWKSURL != "" && c.JWTAudience == "" && len(c.JWTClaim) == 0:
		return errors.New("--jwks-url alone would accept the tokens of every app that your login provider signs for.\n" +
			"Add --jwt-audience, or a claim that names your app, such as --jwt-claim client_id=ID")
	}
	_, err := c.claims()
	return err
}

// claims returns, for each claim that a token must have, the values that it may have.
func (c Config) claims() (map[string][]string, error) {
	claims := map[string][]string{}
	for _, pair := range c.JWTClaim {
		name, value, _ := strings.Cut(pair, "=")
		if name == "" || value == "" {
			return nil, fmt.Errorf("--jwt-claim: %.64q is not of the form name=value", pair)
		}
		claims[name] = append(claims[name], value)
	}
	return claims, nil
}

func (c Config) checkKeys() error {
	flagOf := map[string]string{}
	for _, key := range c.keys() {
		if utf8.RuneCountInString(key.text) < minSecretLength {
			return fmt.Errorf("%s holds a key shorter than %d characters; `openssl rand -hex 24` makes a good one", key.flag, minSecretLength)
		}
		if other, seen := flagOf[key.text]; seen && other != key.flag {
			return fmt.Errorf("%s and %s hold the same key, and a key has one role", other, key.flag)
		}
		flagOf[key.text] = key.flag
	}
	return nil
}

type configuredKey struct {
	text, flag string
	role       Role
}

func (c Config) keys() []configuredKey {
	var keys []configuredKey
	add := func(texts []string, flag string, role Role) {
		for _, text := range texts {
			keys = append(keys, configuredKey{strings.TrimSpace(text), flag, role})
		}
	}
	add(c.AdminKeys, "--admin-keys", RoleAdmin)
	add(c.ServerKeys, "--server-keys", RoleServer)
	add(c.AnalystKeys, "--analyst-keys", RoleAnalyst)
	return keys
}

func isWebURL(text string) bool {
	u, err := url.Parse(text)
	return err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Host != ""
}
