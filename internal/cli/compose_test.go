package cli_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
)

// Compose gives a container only the variables that its file names.
func TestComposePassesOnEverySettingOfServe(t *testing.T) {
	compose, err := os.ReadFile(filepath.Join(repository, "compose.yaml"))
	require.NoError(t, err)
	settings := captures(`\$(DAYMARK_[A-Z_]+)`, apitest.Site{}.Run(t, "serve", "--help").Stdout)
	require.Contains(t, settings, "DAYMARK_JWT_SECRET")
	assert.ElementsMatch(t, settings, captures(`(?m)^ +(DAYMARK_[A-Z_]+):`, string(compose)))
}
