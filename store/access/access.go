// Package access keeps the named keys and the people that may call, each with a role
// and programs. It stores only the digest of a key.
package access

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"time"

	"daymark/checkin"
	"daymark/checkin/fault"
)

// Role is the schema's Role.
type Role string

// The roles.
const (
	Admin   Role = "ADMIN"
	Server  Role = "SERVER"
	Analyst Role = "ANALYST"
	Scanner Role = "SCANNER"
	Display Role = "DISPLAY"
	// User is the role of a user's token, which no key or person can have.
	User Role = "USER"
)

var staffRoles = []Role{Admin, Server, Analyst, Scanner, Display}

// Input says what a key or a person may do.
type Input struct {
	Name string `json:"-"`
	Role Role   `json:"role"`
	// Programs is nil for every program.
	Programs []string `json:"programs,omitempty"`
}

// Access is a key or a person.
type Access struct {
	Input
	Person    bool      `json:"person,omitempty"`
	CreatedAt time.Time `json:"createdAt"`
}

// stored is an Access with the keys that prove it: a key's own, or a person's sign-ins.
type stored struct {
	Access
	Keys []storedKey `json:"keys,omitempty"`
}

type storedKey struct {
	Digest string `json:"digest"`
	// ExpiresAt goes by the real time even under a test clock. It is zero for never.
	ExpiresAt time.Time `json:"expiresAt,omitzero"`
}

func (k storedKey) expired() bool { return !k.ExpiresAt.IsZero() && !time.Now().Before(k.ExpiresAt) }

// keyPrefix tells a stored key from a user's token without asking Redis, and lets
// a scanner of secrets find one that has leaked.
const keyPrefix = "dmk_"

// IsKey reports whether a credential has the form of a stored key.
func IsKey(credential string) bool { return strings.HasPrefix(credential, keyPrefix) }

func newKey() string { return keyPrefix + strings.ToLower(rand.Text()) }

// digestOf needs no salt and no slow hash, since a key is 128 random bits.
func digestOf(key string) string {
	sum := sha256.Sum256([]byte(key))
	return hex.EncodeToString(sum[:])
}

// The actors that are neither a stored key nor a person.
const (
	// Anonymous is anyone who calls a server with --no-auth.
	Anonymous   = "anonymous"
	CommandLine = "command-line"
)

// NameOfFlagKey returns what a key from a flag goes by. The digest is too short to confirm a guess.
func NameOfFlagKey(role Role, key string) string {
	return strings.ToLower(string(role)) + "-" + digestOf(key)[:6]
}

// takenName matches what would pass for another actor in the audit.
var takenName = regexp.MustCompile(`^((admin|server|analyst)-[0-9a-f]{6}|` + Anonymous + `|` + CommandLine + `)$`)

func checkKeyName(name string) error {
	switch {
	case strings.Contains(name, "@"):
		return fault.Invalid("name", "a key's name cannot hold @, which marks a person")
	case takenName.MatchString(name):
		return fault.Invalid("name", "%q is a name that Daymark gives by itself", name)
	case name != strings.TrimSpace(name):
		return fault.Invalid("name", "cannot start or end with a space")
	default:
		return checkin.CheckName("name", name)
	}
}

const maxAddressBytes = 254

func checkAddress(name string) error {
	if parsed, err := mail.ParseAddress(name); err != nil || parsed.Address != name || len(name) > maxAddressBytes {
		return fault.Invalid("name", "must be an email address, such as ann@example.com")
	}
	return nil
}

// canonical returns the one spelling of an email address, and a key's name as it is.
// Only ASCII is lowered, since Unicode would turn the Kelvin sign into another person's k.
func canonical(name string) string {
	if !strings.Contains(name, "@") {
		return name
	}
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r - 'A' + 'a'
		}
		return r
	}, name)
}

const maxPrograms = 1000

// checked returns the input in its one form. A program need not exist yet.
func (in Input) checked(checkName func(string) error) (Input, error) {
	err := checkName(in.Name)
	switch {
	case !slices.Contains(staffRoles, in.Role):
		err = cmp.Or(err, fault.Invalid("role", "must be one of %v, not %.40q", staffRoles, in.Role))
	case in.Programs != nil && len(in.Programs) == 0:
		err = cmp.Or(err, fault.Invalid("programs", "is empty; name at least one, or leave it out for every program"))
	case len(in.Programs) > maxPrograms:
		err = cmp.Or(err, fault.TooMany.At("programs", "can name at most %d programs, not %d", maxPrograms, len(in.Programs)))
	}
	for i, id := range in.Programs {
		err = cmp.Or(err, checkin.CheckProgramID(fmt.Sprintf("programs[%d]", i), id))
	}
	in.Name, in.Programs = canonical(in.Name), slices.Compact(slices.Sorted(slices.Values(in.Programs)))
	return in, err
}
