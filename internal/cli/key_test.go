package cli_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
)

func TestKeysAreMadeListedAndRevokedFromTheCommandLine(t *testing.T) {
	t.Parallel()
	apitest.Each(t, func(t *testing.T, site apitest.Site) {
		create := func(args ...string) string {
			output := site.Run(t, append([]string{"key", "create"}, args...)...)
			require.Zero(t, output.Code, output.Stderr)
			return strings.TrimSpace(output.Stdout)
		}
		admin, door := create(), create("door", "--role", "scanner", "--programs", "gym,pool")
		assert.Contains(t, site.Run(t, "key", "create", "door").Stderr, "already a key named")
		assert.Contains(t, site.Run(t, "key", "create", "till", "--role", "cashier").Stderr, "role: must be one of")
		assert.Regexp(t, `(?m)^door +SCANNER +gym,pool .*\nkey-\S+ +ADMIN +every program `, site.Run(t, "key", "list").Stdout)

		assert.Zero(t, site.Run(t, "key", "revoke", "door").Code)

		assert.Contains(t, site.Run(t, "key", "revoke", "door").Stderr, "no key or person named")
		server := site.ServeAt(t, "2026-01-01T00:00:00Z", "--server-keys", "the-key-of-a-backend")
		code, _ := server.As(door).Refused(t, `{ now }`, nil)
		assert.Equal(t, "UNAUTHENTICATED", code)
		assert.JSONEq(t, `{"audit": {"nodes": [{"actor": "command-line", "action": "revokeAccess"}]}}`,
			server.As(admin).Do(t, `{ audit(first: 1) { nodes { actor action } } }`, nil))
	})
}
