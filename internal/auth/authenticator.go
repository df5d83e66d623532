package auth

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"log/slog"
	"strings"

	"daymark/checkin/fault"
)

// Authenticator turns an Authorization header into a Caller.
type Authenticator struct {
	open   bool
	keys   []hashedKey
	tokens *tokenVerifier // nil unless users' tokens are accepted
}

// Hashes are of one length, so comparing them does not give away a key's.
type hashedKey struct {
	hash [sha256.Size]byte
	role Role
}

// New returns an Authenticator for settings that passed Check. It fetches the
// JWK Set, if there is one, and keeps it fresh until ctx ends.
func New(ctx context.Context, cfg Config, log *slog.Logger) (*Authenticator, error) {
	a := &Authenticator{open: cfg.Open()}
	for _, key := range cfg.keys() {
		a.keys = append(a.keys, hashedKey{sha256.Sum256([]byte(key.text)), key.role})
	}
	if cfg.acceptsTokens() {
		var err error
		if a.tokens, err = newTokenVerifier(ctx, cfg, log); err != nil {
			return nil, err
		}
	}
	return a, nil
}

// Identify returns who sent the header. On an open server, all are admin.
func (a *Authenticator) Identify(authorization string) (Caller, error) {
	if a.open {
		return Caller{Role: RoleAdmin}, nil
	}
	scheme, credential, _ := strings.Cut(authorization, " ")
	credential = strings.TrimSpace(credential)
	if !strings.EqualFold(scheme, "Bearer") || credential == "" {
		return Caller{}, fault.New(fault.Unauthenticated, "send a key or a user's token in the Authorization header, after the word Bearer")
	}
	if role := a.roleOfKey(credential); role != "" {
		return Caller{Role: role}, nil
	}
	if a.tokens == nil {
		return Caller{}, errUnknown
	}
	userID, err := a.tokens.verify(credential)
	if err != nil {
		return Caller{}, err
	}
	return Caller{Role: RoleUser, UserID: &userID}, nil
}

var errUnknown = fault.New(fault.Unauthenticated, "the key or token is not valid")

func (a *Authenticator) roleOfKey(credential string) (role Role) {
	hash := sha256.Sum256([]byte(credential))
	for _, key := range a.keys {
		if subtle.ConstantTimeCompare(hash[:], key.hash[:]) == 1 {
			role = key.role
		}
	}
	return role
}
