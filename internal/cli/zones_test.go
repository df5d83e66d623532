package cli_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"daymark/internal/testing/apitest"
)

func TestTheVersionNamesTheZoneRelease(t *testing.T) {
	assert.Regexp(t, `time zones 20\d\d[a-z]`, apitest.Site{}.Run(t, "--version").Stdout)
}
