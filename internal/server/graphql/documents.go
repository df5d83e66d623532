package graphql

import (
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strings"

	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"

	"daymark/checkin/fault"
	"daymark/internal/surrogate"
)

const (
	// Every cached tree adds to each cycle of the garbage collector, and a
	// client that writes its arguments into the query fills any cache.
	parsedCacheBytes    = 8 << 20
	persistedCacheBytes = 8 << 20
	// About what a token adds to a syntax tree, and an entry to a cache.
	bytesPerToken = 200
	bytesPerEntry = 300
)

const persistedQueryNotFound = "PERSISTED_QUERY_NOT_FOUND"

// documents turns requests into operations that are valid and within limits.
type documents struct {
	schema    *ast.Schema
	parsed    *cache[[]*operation] // by query
	persisted *cache[string]       // queries by hash
}

// operation is shared between requests, so nothing may change it.
type operation struct {
	*ast.OperationDefinition
	document *ast.QueryDocument
	rootType string
	// neverNull names the variables that are used where null is not allowed.
	neverNull []string
}

// persistedQuery is the extension of automatic persisted queries.
type persistedQuery struct {
	Version int    `json:"version"`
	Hash    string `json:"sha256Hash"`
}

func newDocuments(schema *ast.Schema) *documents {
	return &documents{schema, newCache[[]*operation](parsedCacheBytes), newCache[string](persistedCacheBytes)}
}

// isNew reports whether a query would have to be parsed and validated.
func (d *documents) isNew(query string) bool {
	_, known := d.parsed.get(query)
	return !known
}

func (d *documents) operation(query, name string) (*operation, *response) {
	operations, ok := d.parsed.get(query)
	if !ok {
		var refusal *response
		operations, refusal = d.parse(query)
		if refusal != nil {
			return nil, refusal
		}
	}
	for _, operation := range operations {
		if operation.Name == name || (name == "" && len(operations) == 1) {
			return operation, nil
		}
	}
	missing := gqlerror.Errorf("operationName: must name one of the query's operations, not %.80q", name)
	return nil, refuseDocument(withCode(missing, errcode.ValidationFailed))
}

func (d *documents) queryOf(request *request) (string, *response) {
	query, persisted := request.Query, request.Extensions.PersistedQuery
	switch {
	case len(query) > maxQueryBytes:
		return "", refuseOperation(fault.Invalid("query", "is over the limit of %d bytes; pass large values as variables", maxQueryBytes))
	case persisted == nil:
		return query, nil
	case persisted.Version != 1:
		return "", refuseOperation(fault.Invalid("persistedQuery", "version must be 1"))
	case query == "":
		if query, ok := d.persisted.get(strings.ToLower(persisted.Hash)); ok {
			return query, nil
		}
		// Clients look for these very words, and then send the query. Some look
		// only into an answer with status 200.
		notFound := withCode(gqlerror.Errorf("PersistedQueryNotFound"), persistedQueryNotFound)
		return "", &response{status: http.StatusOK, errors: gqlerror.List{notFound}}
	}
	sum := sha256.Sum256([]byte(query))
	hash := hex.EncodeToString(sum[:])
	if !strings.EqualFold(hash, persisted.Hash) {
		return "", refuseOperation(fault.Invalid("persistedQuery", "sha256Hash is not the hash of the query"))
	}
	// A query from a URL is a slice of it, and would keep all of it alive.
	return d.persisted.add(hash, strings.Clone(query), len(query)+bytesPerEntry), nil
}

// parse bounds the input of each step before it takes that step.
func (d *documents) parse(query string) ([]*operation, *response) {
	if surrogate.Unpaired([]byte(query)) {
		return nil, refuseOperation(halfACharacter("query"))
	}
	source := &ast.Source{Input: strings.Clone(query)}
	tokens, err := countTokens(source)
	if err != nil {
		return nil, refuseOperation(err)
	}
	document, err := parser.ParseQuery(source)
	if err != nil {
		return nil, refuseDocument(withCode(gqlerror.WrapIfUnwrapped(err), errcode.ParseFailed))
	}
	if err := checkExpansion(document); err != nil {
		return nil, refuseOperation(err)
	}
	operations, problems := validate(d.schema, document)
	if len(problems) > 0 {
		return nil, refuseDocument(problems...)
	}
	return d.parsed.add(source.Input, operations, len(query)+tokens*bytesPerToken+bytesPerEntry), nil
}

func withCode(err *gqlerror.Error, code string) *gqlerror.Error {
	errcode.Set(err, code)
	return err
}
