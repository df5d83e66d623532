package store

import (
	"context"
	"encoding/json"
	"time"

	"daymark/checkin"
	"daymark/store/internal/layout"
)

// Act is one mutation, with who asked for it. It travels in the context, so that
// every way of writing leaves the same trace.
type Act struct {
	Actor string
	// Action is the mutation's name, and Detail is its input as JSON.
	Action, Detail string
	// Signed puts the actor on the events and on the change of the rules.
	Signed bool
	// Audited puts the act in the audit, if it changes anything.
	Audited bool
}

// SaveAction is the action whose detail is the settings before and after.
const SaveAction = "saveProgram"

type actKey struct{}

// WithAct returns a context whose writes are that act's. The zero Act is Daymark's own.
func WithAct(ctx context.Context, act Act) context.Context {
	return context.WithValue(ctx, actKey{}, &act)
}

// actorOf returns nil unless the context's act is signed.
func actorOf(ctx context.Context) *string {
	if act, ok := ctx.Value(actKey{}).(*Act); ok && act.Signed {
		return &act.Actor
	}
	return nil
}

// AuditEntry returns the entry for the context's act, or nil if that is not audited.
// program is "" for a change that belongs to none.
func (s *Store) AuditEntry(ctx context.Context, program string) *layout.AuditEntry {
	act, ok := ctx.Value(actKey{}).(*Act)
	if !ok || !act.Audited {
		return nil
	}
	entry := &layout.AuditEntry{
		At: s.Now(ctx).Truncate(time.Millisecond).UTC(), Order: time.Now().UnixNano(),
		Actor: act.Actor, Action: act.Action, Detail: act.Detail,
	}
	if program != "" {
		entry.Program = &program
	}
	return entry
}

// audit adds the entry for a change of a user, if there is to be one. An erasure
// of several commits has it in the first.
func (c *Commit) audit(ctx context.Context, erases bool) {
	s := c.program.Store
	entry := s.AuditEntry(ctx, c.program.ID)
	if entry == nil || !c.User.Changed || c.record.Erasing {
		return
	}
	if erases {
		entry.Detail = "{}"
	} else {
		entry.UserID = &c.userID
	}
	c.Do("ZADD", s.Keys.AuditKey(c.partition.Tag()), entry.Scored()...)
}

// auditOfSave returns nil for a save that leaves a program as it was.
func (s *Store) auditOfSave(ctx context.Context, old *Program, next *checkin.Program) (*layout.AuditEntry, error) {
	entry, before := s.AuditEntry(ctx, next.ID), rulesOf(old, next.ID)
	if entry == nil || programExists(old, next.ID) && len(before.ChangedFields(next)) == 0 {
		return nil, nil
	}
	if entry.Action != SaveAction {
		return entry, nil
	}
	detail, err := json.Marshal(before.Differences(next))
	entry.Detail = string(detail)
	return entry, err
}
