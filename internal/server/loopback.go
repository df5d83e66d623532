package server

import (
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"daymark/checkin/fault"
	"daymark/internal/server/graphql"
)

var proxyHeaders = []string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip"}

// loopbackOnly guards a server with --no-auth. Listening on loopback is not
// enough: a web site can point its own name at 127.0.0.1, and a proxy on this
// machine brings in requests from anywhere.
func loopbackOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		proxied := slices.ContainsFunc(proxyHeaders, func(name string) bool { return r.Header[name] != nil })
		if proxied || !isLoopback((&url.URL{Host: r.Host}).Hostname()) {
			graphql.Refuse(w, r, http.StatusForbidden, fault.New(fault.Forbidden,
				"a server that needs no key answers only to localhost and not through a proxy: start it without --no-auth, or set --admin-keys"))
			return
		}
		next.ServeHTTP(w, r)
	})
}

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}
