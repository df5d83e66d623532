package importer

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// column is a column that a reader looks for.
type column struct {
	// usual lists the names that it goes by, the most telling first.
	usual []string
	// chosen is the name that the caller gave with flag, in place of those.
	chosen, flag string
	optional     bool
	// yields makes the column absent where its name leads to one that is taken.
	yields bool
	// tested marks a column that only says which rows count, and so may be one of the others.
	tested bool

	// name and index say where it was found. index is -1 if it was not.
	name  string
	index int
}

func (c *column) names() []string {
	if c.chosen != "" {
		return []string{c.chosen}
	}
	return c.usual
}

// isAmong reports whether one of the others was found in the same place.
func (c *column) isAmong(others []*column) bool {
	return slices.ContainsFunc(others, func(other *column) bool { return other.index == c.index })
}

func describeMissing(missing []*column) string {
	var wants []string
	for _, c := range missing {
		if c.chosen != "" {
			wants = append(wants, fmt.Sprintf("no column is named %q (%s)", c.chosen, c.flag))
		} else {
			wants = append(wants, fmt.Sprintf("no column is named %s or the like: name it with %s", c.usual[0], c.flag))
		}
	}
	return strings.Join(wants, "; ")
}

// fold makes user_id, userId and "User ID" the same word.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) || r == '`' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}
