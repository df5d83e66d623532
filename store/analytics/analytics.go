// Package analytics answers questions about all of a program's users. Most
// questions become sets of users (set.go). The size of a set is looked up
// (memo.go), or else compiled to bit operations (compile.go) that run on each
// chunk (evaluate.go).
package analytics

import (
	"context"

	"daymark/checkin/fault"
	"daymark/store"
)

// Reader reads the figures of a store, and remembers them.
type Reader struct {
	store *store.Store
	memo  memo
}

// NewReader returns a Reader, which all requests should share.
func NewReader(s *store.Store) *Reader { return &Reader{store: s, memo: newMemo()} }

// Analytics answers one request's questions about one program.
type Analytics struct {
	program *store.Program
	// where holds the only users that figures count. It is nil for all users.
	where  *userSet
	budget *budget
	memo   memo
}

// Analytics reads only the program. Each question does its own work.
func (r *Reader) Analytics(ctx context.Context, programID string) (*Analytics, error) {
	p, err := r.store.Program(ctx, programID)
	if err != nil {
		return nil, err
	}
	return &Analytics{program: p, budget: budgetOf(ctx), memo: r.memo}, nil
}

// Where returns Analytics whose figures count only the users of a segment.
func (a *Analytics) Where(where SegmentInput) (*Analytics, error) {
	set, err := parseSegment(a.program.Program, where)
	if err != nil {
		return nil, err
	}
	narrowed := *a
	narrowed.where = a.within(set).abbreviated()
	return &narrowed, nil
}

// ID differs between types, programs, and the segments that narrow them.
func (a *Analytics) ID() string {
	id := "Analytics:" + a.program.ID
	if a.where != nil {
		id += ":" + a.where.String()
	}
	return id
}

// within returns those users of a set that figures count.
func (a *Analytics) within(s *userSet) *userSet {
	switch {
	case a.where == nil:
		return s
	case s == everyone:
		return a.where
	default:
		return combine(opAnd, s, a.where)
	}
}

// refuseWhere is for a field that does not come from bitmaps, and so cannot be narrowed.
func (a *Analytics) refuseWhere(field string) error {
	if a.where == nil {
		return nil
	}
	return fault.Invalid("where", "cannot narrow %s: ask for it in an analytics that has no where", field)
}
