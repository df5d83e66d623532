package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/rs/cors"

	"daymark/checkin/fault"
	"daymark/internal/auth"
	"daymark/internal/auth/signin"
	"daymark/internal/server/graphql"
)

func routes(cfg Config, parts Parts, callers *auth.Authenticator, endpoint http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/graphql", allowOrigins(cfg.origins(), endpoint))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.Handle("GET /readyz", readiness(parts.Ready, parts.Log))
	mux.Handle("GET /metrics", keysOnly(callers, promhttp.HandlerFor(parts.Metrics, promhttp.HandlerOpts{})))
	mux.Handle("/auth/", signin.Handler(cfg.SignIn, parts.Access, parts.Log))
	mux.Handle("/", parts.Pages)
	if cfg.Auth.NoAuth {
		return loopbackOnly(mux)
	}
	return mux
}

func allowOrigins(origins []string, next http.Handler) http.Handler {
	if len(origins) == 0 {
		return next // to rs/cors, an empty list means every origin
	}
	return cors.New(cors.Options{
		AllowedOrigins: origins,
		AllowedMethods: []string{http.MethodGet, http.MethodPost},
		// GraphQL clients and tracers add headers of their own, and none but
		// Authorization grants anything.
		AllowedHeaders: []string{"*"},
		ExposedHeaders: []string{"Retry-After"},
		MaxAge:         7200, // the most that Chromium honours
	}).Handler(next)
}

// readiness needs no key, so a cause goes only to the log, once for each outage.
func readiness(ready func(context.Context) error, log *slog.Logger) http.HandlerFunc {
	var failing atomic.Bool
	return func(w http.ResponseWriter, r *http.Request) {
		// A prober that hangs up must not read as an outage.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), readyTimeout)
		defer cancel()
		err := ready(ctx)
		if err == nil {
			if failing.Swap(false) {
				log.Info("ready again")
			}
			fmt.Fprintln(w, "ok")
			return
		}
		if !failing.Swap(true) {
			log.Warn("not ready", "error", err)
		}
		message := "not ready"
		if known, ok := errors.AsType[*fault.Error](err); ok {
			message += ": " + known.Message
		}
		http.Error(w, message, http.StatusServiceUnavailable)
	}
}

func keysOnly(callers *auth.Authenticator, next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		// Metrics matter most while Redis is down, so a key that was good before then will do.
		ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
		defer cancel()
		caller, err := callers.Identify(ctx, r.Header.Get("Authorization"))
		if caller.Role == "" {
			graphql.Refuse(w, r, graphql.StatusOfStranger(err), err)
			return
		}
		if err := auth.RequireOverview(auth.With(r.Context(), caller), r.URL.Path); err != nil {
			graphql.Refuse(w, r, http.StatusForbidden, err)
			return
		}
		next.ServeHTTP(w, r)
	}
}
