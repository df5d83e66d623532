package server

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAMigratingServerIsAliveButNotReady(t *testing.T) {
	server := &Server{gate: &gate{}}
	handler := server.gate.wrap(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	statuses := func() (codes []int) {
		for _, path := range []string{"/healthz", "/readyz", "/graphql"} {
			answer := httptest.NewRecorder()
			handler.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, path, nil))
			codes = append(codes, answer.Code)
		}
		return codes
	}
	assert.Equal(t, []int{200, 503, 503}, statuses())
	server.Admit()
	assert.Equal(t, []int{200, 200, 200}, statuses())
}
