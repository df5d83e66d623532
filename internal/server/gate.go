package server

import (
	"net/http"
	"sync/atomic"

	"daymark/checkin/fault"
	"daymark/internal/server/graphql"
)

// gate keeps requests out while the data is being migrated. /healthz gets through,
// so that nobody takes a long migration for a hung process.
type gate struct{ open atomic.Bool }

// Admit lets requests in. Until then the server is alive, but not ready.
func (s *Server) Admit() { s.gate.open.Store(true) }

func (g *gate) wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !g.open.Load() && r.URL.Path != "/healthz" {
			graphql.Refuse(w, r, http.StatusServiceUnavailable, fault.New(fault.Unavailable, "the server is starting, and may be migrating its data"))
			return
		}
		next.ServeHTTP(w, r)
	})
}
