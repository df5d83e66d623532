package signin

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"daymark/checkin/fault"
)

var providerClient = &http.Client{Timeout: 10 * time.Second}

// provider is looked up at the first sign-in, so a server starts while it is down.
type provider struct {
	cfg   Config
	found atomic.Pointer[oidc.Provider]
}

func (p *provider) discover(ctx context.Context) (*oidc.Provider, *oauth2.Config, error) {
	found := p.found.Load()
	if found == nil {
		var err error
		if found, err = oidc.NewProvider(oidc.ClientContext(ctx, providerClient), p.cfg.Issuer); err != nil {
			return nil, nil, unreachable(err)
		}
		p.found.Store(found)
	}
	return found, &oauth2.Config{
		ClientID: p.cfg.ClientID, ClientSecret: p.cfg.ClientSecret, Endpoint: found.Endpoint(),
		RedirectURL: p.cfg.Home() + "auth/callback", Scopes: []string{oidc.ScopeOpenID, "email"},
	}, nil
}

func unreachable(cause error) error {
	return &fault.Error{Code: fault.Unavailable, Message: "the provider does not answer as --oidc-issuer says; keys still work", Cause: cause}
}

// loginURL returns where the provider asks who the person is.
func (p *provider) loginURL(ctx context.Context, state string, a attempt) (string, error) {
	_, client, err := p.discover(ctx)
	if err != nil {
		return "", err
	}
	return client.AuthCodeURL(state, oidc.Nonce(a.nonce), oauth2.S256ChallengeOption(a.verifier)), nil
}

// addressFor trades a code for the person's verified email address.
func (p *provider) addressFor(ctx context.Context, code string, a attempt) (string, error) {
	found, client, err := p.discover(ctx)
	if err != nil {
		return "", err
	}
	ctx = oidc.ClientContext(ctx, providerClient)
	token, err := client.Exchange(ctx, code, oauth2.VerifierOption(a.verifier))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refusal.Response.StatusCode < http.StatusInternalServerError {
		// The provider's own words are left out, since they can quote the secret.
		return "", refuse("the provider refused the code (%.40q): it was used before or has expired, or the client's secret is wrong", refusal.ErrorCode)
	}
	if err != nil {
		return "", unreachable(err)
	}
	signed, _ := token.Extra("id_token").(string)
	id, err := found.Verifier(&oidc.Config{ClientID: p.cfg.ClientID}).Verify(ctx, signed)
	if err != nil {
		return "", refuse("the provider's token is not valid: %.300v", err)
	}
	if id.Nonce != a.nonce {
		return "", refuse("the provider's token has the wrong nonce")
	}
	return verifiedAddress(ctx, found, id, token)
}

func verifiedAddress(ctx context.Context, found *oidc.Provider, id *oidc.IDToken, token *oauth2.Token) (string, error) {
	var claims struct {
		Email    string `json:"email"`
		Verified any    `json:"email_verified"`
		// Microsoft Entra sends this in place of email_verified.
		DomainVerified any `json:"xms_edov"`
	}
	if err := id.Claims(&claims); err != nil {
		return "", refuse("the provider's token cannot be read: %.300v", err)
	}
	// OpenID Connect lets a provider keep these claims for its userinfo endpoint.
	if claims.Verified == nil && claims.DomainVerified == nil && found.UserInfoEndpoint() != "" {
		info, err := found.UserInfo(ctx, oauth2.StaticTokenSource(token))
		if err != nil {
			return "", unreachable(err)
		}
		if info.Subject != id.Subject {
			return "", refuse("the provider's userinfo is about another person than its token")
		}
		claims.Email, claims.Verified = info.Email, info.EmailVerified
	}
	switch {
	case claims.Email == "":
		return "", refuse("the provider gave no email address")
	case !isTrue(claims.Verified) && !isTrue(claims.DomainVerified):
		return "", refuse("the provider has not verified the address %.254q", claims.Email)
	default:
		return claims.Email, nil
	}
}

// isTrue also takes a string, as Amazon Cognito sends.
func isTrue(claim any) bool { return fmt.Sprint(claim) == "true" }

func refuse(format string, args ...any) error { return fault.New(fault.Forbidden, format, args...) }
