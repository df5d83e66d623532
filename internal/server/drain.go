package server

import (
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"
)

// drain is the time for which a server that was told to stop goes on serving.
// Kubernetes and load balancers send it traffic until they hear of the stop.
type drain struct {
	length  time.Duration
	started atomic.Bool
}

// drainAt gives a server on loopback no time, so that Ctrl-C ends it at once.
func drainAt(address net.IP) *drain {
	if address.IsLoopback() {
		return &drain{}
	}
	return &drain{length: drainTime}
}

func (d *drain) wait(log *slog.Logger) {
	d.started.Store(true)
	if d.length > 0 {
		log.Info("stopping once the traffic has moved away", "wait", d.length)
		time.Sleep(d.length)
	}
}

// wrap tells load balancers and clients to go elsewhere once the drain has started.
func (d *drain) wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if d.started.Load() {
			w.Header().Set("Connection", "close")
			if r.URL.Path == "/readyz" {
				http.Error(w, "not ready: stopping", http.StatusServiceUnavailable)
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}
