package auth

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"log/slog"
	"strings"

	"daymark/checkin/fault"
	"daymark/store/access"
)

// Authenticator turns an Authorization header into a Caller.
type Authenticator struct {
	open   bool
	keys   []hashedKey
	stored *access.Directory
	tokens *tokenVerifier // nil unless users' tokens are accepted
}

// Hashes are of one length, so comparing them does not give away a key's.
type hashedKey struct {
	hash   [sha256.Size]byte
	caller Caller
}

// New returns an Authenticator for settings that passed Check. It fetches the
// JWK Set, if there is one, and keeps it fresh until ctx ends.
func New(ctx context.Context, cfg Config, stored *access.Directory, log *slog.Logger) (*Authenticator, error) {
	a := &Authenticator{open: cfg.NoAuth, stored: stored}
	for _, key := range cfg.keys() {
		caller := Caller{Role: key.role, Name: new(access.NameOfFlagKey(key.role, key.text)), FromFlag: true}
		a.keys = append(a.keys, hashedKey{sha256.Sum256([]byte(key.text)), caller})
	}
	if cfg.acceptsTokens() {
		var err error
		if a.tokens, err = newTokenVerifier(ctx, cfg, log); err != nil {
			return nil, err
		}
	}
	return a, nil
}

// Credential returns the key or token in an Authorization header, or "".
func Credential(authorization string) string {
	scheme, credential, _ := strings.Cut(authorization, " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(credential)
}

// Identify returns who sent the header. On an open server, all are admin who send no
// stored key. If Redis cannot confirm a key, the error comes with its last holder.
func (a *Authenticator) Identify(ctx context.Context, authorization string) (Caller, error) {
	credential := Credential(authorization)
	switch caller := a.holderOfFlagKey(credential); {
	case caller.Role != "":
		return caller, nil
	case access.IsKey(credential):
		return a.holderOfStoredKey(ctx, credential)
	case a.open:
		return Caller{Role: RoleAdmin}, nil
	case credential == "":
		return Caller{}, fault.New(fault.Unauthenticated, "send a key or a user's token in the Authorization header, after the word Bearer")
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

func (a *Authenticator) holderOfFlagKey(credential string) (caller Caller) {
	hash := sha256.Sum256([]byte(credential))
	for _, key := range a.keys {
		if subtle.ConstantTimeCompare(hash[:], key.hash[:]) == 1 {
			caller = key.caller
		}
	}
	return caller
}

func (a *Authenticator) holderOfStoredKey(ctx context.Context, key string) (Caller, error) {
	holder, err := a.stored.Find(ctx, key)
	if holder == nil {
		return Caller{}, cmp.Or(err, errUnknown)
	}
	return Caller{Role: holder.Role, Name: &holder.Name, Programs: holder.Programs, Person: holder.Person}, err
}
