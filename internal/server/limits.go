package server

import "time"

// The limits on one request. docs/security.md states each of them.
const (
	maxHeaderBytes = 64 << 10
	maxBodyBytes   = 1 << 20
	maxQueryBytes  = 128 << 10
	maxTokens      = 15_000
	// maxDepth bounds brackets in a query, lists and objects in a variable, and
	// selections through fragments.
	maxDepth = 64
	// Selections and aliases are counted with fragments expanded.
	maxSelections     = 2_000
	maxAliases        = 250
	maxVariableValues = 50_000
	maxKeyCost        = 250_000
	maxUserCost       = 50_000

	maxValidationSteps  = 30_000
	maxValidationErrors = 10
)

const (
	headerTimeout    = 10 * time.Second
	readTimeout      = 30 * time.Second
	operationTimeout = 60 * time.Second
	// The write deadline runs from the end of the headers, so it spans the others.
	writeTimeout = readTimeout + operationTimeout + 30*time.Second
	idleTimeout  = 2 * time.Minute
	readyTimeout = 3 * time.Second
	stopTimeout  = 8 * time.Second // `docker stop` kills after 10
)
