// Package graph holds the GraphQL schema, its scalars, and the code that gqlgen
// generates from them.
package graph

//go:generate go tool gqlgen generate

import (
	"errors"
	"fmt"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"daymark/checkin/days"
)

// MarshalDate writes a day as YYYY-MM-DD.
func MarshalDate(day days.Day) graphql.Marshaler { return graphql.MarshalString(day.String()) }

// UnmarshalDate reads a day as YYYY-MM-DD.
func UnmarshalDate(value any) (days.Day, error) { return days.Parse(fmt.Sprint(value)) }

// MarshalDateTime writes an instant in UTC, and the zero time as null.
func MarshalDateTime(instant time.Time) graphql.Marshaler { return graphql.MarshalTime(instant.UTC()) }

// UnmarshalDateTime reads an instant in RFC 3339.
func UnmarshalDateTime(value any) (time.Time, error) {
	text := fmt.Sprint(value)
	instant, err := time.Parse(time.RFC3339, text)
	if err != nil || days.CheckInstant("", instant) != nil {
		return time.Time{}, fmt.Errorf("%.40q is not an instant such as 2026-03-01T08:00:00Z, from 1970 to 2199", text)
	}
	return instant.UTC(), nil
}

// MarshalInt writes an Int.
func MarshalInt(n int) graphql.Marshaler { return graphql.MarshalInt(n) }

// UnmarshalInt holds an Int to GraphQL's 32 bits, which gqlgen's own does not.
func UnmarshalInt(value any) (int, error) {
	n, err := graphql.UnmarshalInt32(value)
	if err != nil {
		return 0, errors.New("must be a whole number from -2147483648 to 2147483647")
	}
	return int(n), nil
}
