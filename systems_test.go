//go:build long

package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
)

// Checking the types from source finds what a build for each system would, in a tenth of the time.
func TestTheSourceFitsTheOtherSystemsOfARelease(t *testing.T) {
	for system, processor := range map[string]string{"windows": "amd64", "darwin": "arm64"} {
		loaded, err := packages.Load(&packages.Config{
			Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps | packages.NeedTypes | packages.NeedSyntax,
			Env:  append(os.Environ(), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0"),
		}, ".")
		require.NoError(t, err)
		require.NotNil(t, loaded[0].Types.Scope().Lookup("main"))
		assert.Zero(t, packages.PrintErrors(loaded), system)
	}
}
