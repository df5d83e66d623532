package auth_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"daymark/internal/auth"
)

func TestCheckRefusesWeakSettingsWithoutQuotingThem(t *testing.T) {
	const short, long = "hush-15-letters", "hush-is-16-chars"
	for name, c := range map[string]struct {
		config auth.Config
		want   string
	}{
		"a short key among good ones": {auth.Config{ServerKeys: []string{long, short}}, "--server-keys holds a key shorter than 16"},
		"an empty key":                {auth.Config{AdminKeys: []string{""}}, "--admin-keys holds a key shorter"},
		"a key padded with spaces":    {auth.Config{AnalystKeys: []string{short + "  "}}, "--analyst-keys holds a key shorter"},
		"one key in two roles":        {auth.Config{AdminKeys: []string{long}, AnalystKeys: []string{long}}, "--admin-keys and --analyst-keys"},
		"a short secret":              {auth.Config{JWTSecret: short}, "--jwt-secret is shorter than 16"},
		"a secret and a key set":      {auth.Config{JWTSecret: long, JWKSURL: "http://127.0.0.1/keys"}, "not both"},
		"an issuer with no tokens":    {auth.Config{JWTIssuer: "login"}, "need --jwt-secret or --jwks-url"},
		"a key set for any app":       {auth.Config{JWKSURL: "http://127.0.0.1/keys", JWTIssuer: "login"}, "Add --jwt-audience"},
		"a claim with no value":       {auth.Config{JWTSecret: long, JWTClaim: []string{"azp"}}, "name=value"},
		"a key set that is a file":    {auth.Config{JWKSURL: "keys.json"}, "--jwks-url must be"},
	} {
		t.Run(name, func(t *testing.T) {
			err := c.config.Check()
			require.ErrorContains(t, err, c.want)
			require.NotContains(t, err.Error(), "hush")
		})
	}
	require.NoError(t, auth.Config{AdminKeys: []string{long}, JWTSecret: long}.Check())
}
