package graphql

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"
	"unicode/utf8"

	"daymark/checkin/fault"
	"daymark/internal/surrogate"
)

// request is the parameters of a GraphQL over HTTP request.
type request struct {
	Query         string         `json:"query"`
	OperationName string         `json:"operationName"`
	Variables     map[string]any `json:"variables"`
	Extensions    struct {
		PersistedQuery *persistedQuery `json:"persistedQuery"`
	} `json:"extensions"`
}

// receive returns the parameters as they were sent: a URL's query, or a body.
func receive(w http.ResponseWriter, r *http.Request) ([]byte, *response) {
	if r.Method == http.MethodGet {
		return []byte(r.URL.RawQuery), nil
	}
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", "GET, POST")
		return nil, refuseRequest(http.StatusMethodNotAllowed, fault.New(fault.BadUserInput, "use POST, or GET for a query"))
	}
	// A form on another site can send any other type without asking first.
	if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); mediaType != "application/json" {
		return nil, refuseRequest(http.StatusUnsupportedMediaType, fault.Invalid("Content-Type", "must be application/json"))
	}
	if r.ContentLength > maxBodyBytes {
		return nil, refuseRequest(http.StatusRequestEntityTooLarge, errBodyTooLarge)
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, refuseRequest(http.StatusRequestEntityTooLarge, errBodyTooLarge)
	}
	if err != nil {
		return nil, refuseRequest(http.StatusBadRequest, fault.Invalid("body", "did not arrive whole"))
	}
	return body, nil
}

var errBodyTooLarge = fault.Invalid("body", "is over the limit of %d bytes", maxBodyBytes)

func decodeRequest(method string, received []byte) (*request, error) {
	var request request
	var err error
	if method == http.MethodGet {
		err = request.readURL(string(received))
	} else {
		err = decodeJSON("body", received, &request)
	}
	if err == nil && request.Query == "" && request.Extensions.PersistedQuery == nil {
		err = fault.Invalid("query", "is missing; /playground is a place to write one")
	}
	return &request, err
}

func (q *request) readURL(rawQuery string) error {
	values, err := url.ParseQuery(rawQuery)
	if err != nil {
		return fault.Invalid("URL", "%v", err)
	}
	q.Query, q.OperationName = values.Get("query"), values.Get("operationName")
	if !utf8.ValidString(q.Query) {
		return fault.Invalid("query", "is not UTF-8")
	}
	if text := values.Get("variables"); text != "" {
		if err := decodeJSON("variables", []byte(text), &q.Variables); err != nil {
			return err
		}
	}
	if text := values.Get("extensions"); text != "" {
		return decodeJSON("extensions", []byte(text), &q.Extensions)
	}
	return nil
}

func halfACharacter(name string) error {
	return fault.Invalid(name, `holds half of a UTF-16 surrogate pair, such as \ud83d alone: was some text cut inside a character?`)
}

func decodeJSON(name string, text []byte, into any) error {
	// encoding/json would put U+FFFD for bad bytes, and so make two ids one.
	if !utf8.Valid(text) {
		return fault.Invalid(name, "is not UTF-8")
	}
	if surrogate.Unpaired(text) {
		return halfACharacter(name)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err := decoder.Decode(into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field != "" {
			name = mismatch.Field
		}
		return fault.Invalid(name, "cannot be a JSON %.40s", mismatch.Value)
	}
	if err != nil {
		return fault.Invalid(name, "is not JSON: %v", err)
	}
	if len(bytes.TrimSpace(text[decoder.InputOffset():])) > 0 {
		return fault.Invalid(name, "goes on after its JSON value")
	}
	return nil
}
