package transfer

import (
	"context"

	"daymark/store"
	"daymark/store/ledger"
)

// finishers run in turn on a program that is loaded whole, just before it appears. A
// backup is no snapshot, so each makes its subject's kept keys agree with the records.
// Nothing else can reach the program yet, and neither can Store.Write.
var finishers = []func(context.Context, *store.Program) error{
	ledger.CarryOver,
}
