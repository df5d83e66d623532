package auth_test

import (
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin/fault"
	"daymark/internal/auth"
)

func authenticator(t *testing.T, config auth.Config) *auth.Authenticator {
	t.Helper()
	a, err := auth.New(t.Context(), config, nil, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	return a
}

func TestEachKeyHasItsRole(t *testing.T) {
	callers := authenticator(t, auth.Config{
		AdminKeys:   []string{"the-old-admin-key", " the-new-admin-key"},
		ServerKeys:  []string{"the-backend's-key"},
		AnalystKeys: []string{"the-analyst's-key"},
	})
	for header, want := range map[string]auth.Role{
		"Bearer the-old-admin-key":  auth.RoleAdmin,
		"Bearer the-new-admin-key":  auth.RoleAdmin,
		"bearer  the-backend's-key": auth.RoleServer,
		"Bearer the-analyst's-key":  auth.RoleAnalyst,
		"Bearer the-old-admin-ke":   "",
		"Bearer the-old-admin-key2": "",
		"Bearer THE-OLD-ADMIN-KEY":  "",
		"Basic the-old-admin-key":   "",
		"the-old-admin-key":         "",
		"Bearer ":                   "",
		"":                          "",
	} {
		caller, err := callers.Identify(t.Context(), header)
		assert.Equal(t, want, caller.Role, header)
		assert.Equal(t, want == "", fault.CodeOf(err) == fault.Unauthenticated, header)
	}
}

func TestARequestWithNoCallerHasNoRole(t *testing.T) {
	require.NoError(t, auth.RequireOverview(auth.With(t.Context(), auth.Caller{Role: auth.RoleAnalyst}), "/metrics"))
	require.Equal(t, fault.Forbidden, fault.CodeOf(auth.RequireOverview(t.Context(), "/metrics")))
}
