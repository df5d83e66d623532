package signin

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// Config is the flags of single sign-on.
type Config struct {
	Issuer       string `name:"oidc-issuer" placeholder:"URL" help:"Let staff sign in to the dashboard through this OpenID Connect provider."`
	ClientID     string `name:"oidc-client-id" placeholder:"ID" help:"The id that the provider knows Daymark by."`
	ClientSecret string `name:"oidc-client-secret" placeholder:"SECRET" help:"The secret that goes with that id."`
	PublicURL    string `name:"public-url" placeholder:"URL" help:"Where browsers reach the dashboard. The provider sends them back to auth/callback below it."`
}

// Enabled reports whether people can sign in.
func (c Config) Enabled() bool { return c.Issuer != "" }

// Check refuses settings that are incomplete. No error quotes the secret.
func (c Config) Check() error {
	switch {
	case !c.Enabled() && (c.ClientID != "" || c.ClientSecret != ""):
		return errors.New("--oidc-client-id and --oidc-client-secret need --oidc-issuer")
	case c.Enabled() && (c.ClientID == "" || c.ClientSecret == "" || c.PublicURL == ""):
		return errors.New("--oidc-issuer needs --oidc-client-id, --oidc-client-secret and --public-url")
	}
	return errors.Join(checkURL("--oidc-issuer", c.Issuer), checkURL("--public-url", c.PublicURL))
}

func checkURL(flag, text string) error {
	u, err := url.Parse(text)
	if text != "" && (err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Host == "" || strings.ContainsAny(text, "?#")) {
		return fmt.Errorf("%s must be an https:// or http:// URL, with no ? or #", flag)
	}
	return nil
}

// Home returns the dashboard's address with its last slash, or "" if it is not set.
func (c Config) Home() string {
	if c.PublicURL == "" {
		return ""
	}
	return strings.TrimRight(c.PublicURL, "/") + "/"
}
