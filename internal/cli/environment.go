package cli

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// forgetEmptyVariables makes an empty variable mean an unset one, since that is
// what a Compose file passes for a setting that was not given.
func forgetEmptyVariables() {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); value == "" && strings.HasPrefix(name, "DAYMARK_") {
			_ = os.Unsetenv(name)
		}
	}
}

// checkStorageChoice stops a command that was meant for a file from reaching the
// Redis that the environment names.
func checkStorageChoice(command *kong.Context) error {
	given := func(name string) bool {
		return slices.ContainsFunc(command.Path, func(part *kong.Path) bool { return part.Flag != nil && part.Flag.Name == name })
	}
	if given("data") && !given("redis") && os.Getenv("DAYMARK_REDIS") != "" {
		return errors.New("--data names a file, but DAYMARK_REDIS is set: unset it, or leave out --data")
	}
	return nil
}
