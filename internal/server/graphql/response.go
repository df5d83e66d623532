package graphql

import (
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"

	gqlgen "github.com/99designs/gqlgen/graphql"
	"github.com/munnerz/goautoneg"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"daymark/checkin/fault"
)

// response is the answer to a request, whether it ran or not.
type response struct {
	status int
	// wellFormed marks a refusal of the operation, not of the HTTP request. To
	// a client of plain application/json, GraphQL over HTTP sends it with 200.
	wellFormed bool
	// retryAfter is in seconds.
	retryAfter int
	// data is nil unless the operation ran.
	data   json.RawMessage
	errors gqlerror.List
	// fields is the operation's root fields, once they are known.
	fields []gqlgen.CollectedField
}

// Refuse answers a request to any route with an error, in the endpoint's format.
func Refuse(w http.ResponseWriter, r *http.Request, status int, err error) {
	refuseRequest(status, err).write(w, r)
}

// refuseRequest turns down an HTTP request.
func refuseRequest(status int, err error) *response {
	return &response{status: status, errors: gqlerror.List{shown(err)}}
}

// refuseOperation turns down the operation in a well-formed request.
func refuseOperation(err error) *response {
	answer := refuseDocument(shown(err))
	if fault.CodeOf(err) == fault.Forbidden {
		answer.status = http.StatusForbidden
	}
	return answer
}

// refuseDocument is refuseOperation for errors that have a code of gqlgen's.
func refuseDocument(errors ...*gqlerror.Error) *response {
	return &response{status: http.StatusBadRequest, wellFormed: true, errors: errors}
}

const (
	plainJSON   = "application/json"
	graphQLJSON = "application/graphql-response+json"
)

func (a *response) write(w http.ResponseWriter, r *http.Request) {
	mediaType, status := negotiate(r.Header.Get("Accept")), a.status
	if a.wellFormed && mediaType == plainJSON {
		status = http.StatusOK
	}
	header := w.Header()
	header["Content-Type"] = []string{mediaType + "; charset=utf-8"}
	header["Cache-Control"] = []string{"no-store"}
	header["X-Content-Type-Options"] = []string{"nosniff"}
	if status == http.StatusUnauthorized {
		header.Set("WWW-Authenticate", "Bearer")
	}
	if a.retryAfter > 0 {
		header.Set("Retry-After", strconv.Itoa(a.retryAfter))
	}
	w.WriteHeader(status)

	// A write fails only when the client has gone, and then there is nobody to tell.
	if len(a.errors) == 0 && a.data != nil {
		// encoding/json would scan and copy the data, which is JSON already.
		_, _ = io.WriteString(w, `{"data":`)
		_, _ = w.Write(a.data)
		_, _ = io.WriteString(w, "}\n")
		return
	}
	_ = json.NewEncoder(w).Encode(struct {
		Errors gqlerror.List   `json:"errors"`
		Data   json.RawMessage `json:"data,omitempty"`
	}{a.errors, a.data})
}

func negotiate(accept string) string {
	if strings.Contains(accept, graphQLJSON) && goautoneg.Negotiate(accept, []string{graphQLJSON, plainJSON}) == graphQLJSON {
		return graphQLJSON
	}
	return plainJSON
}
