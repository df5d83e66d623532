package graphql

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"sync/atomic"

	gqlgen "github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"daymark/checkin/fault"
)

// counter counts an answer's values as they are resolved, and stops it at the cost
// limit. The estimate before it cannot know how long a program's own lists are.
type counter struct {
	limit int
	used  atomic.Int64
	// building lets a request work out one list at a time, so that each is counted
	// before many more take memory.
	building sync.Mutex
}

// errStopped is what each field gets once the limit is passed. It is never shown.
var errStopped = errors.New("the answer was stopped")

func (c *counter) stopped() bool { return c.used.Load() > int64(c.limit) }

// resolve pays for the fields of an object, or of each in a list, before they run.
func (c *counter) resolve(ctx context.Context, next gqlgen.Resolver) (any, error) {
	field := gqlgen.GetFieldContext(ctx).Field
	isList := field.Definition.Type.Elem != nil
	// A field with a @cost waits for Redis, and those are worth running side by side.
	if isList && len(field.Definition.Arguments) > 0 && field.Definition.Directives.ForName("cost") == nil && field.ObjectDefinition.Directives.ForName("cost") == nil {
		c.building.Lock()
		defer c.building.Unlock()
	}
	if c.stopped() {
		return nil, errStopped
	}
	value, err := next(ctx)
	switch result := reflect.ValueOf(value); {
	case isList && result.Kind() == reflect.Slice:
		c.used.Add(int64(result.Len() * (1 + width(field.Selections))))
	case len(field.Selections) > 0 && result.IsValid() && (result.Kind() != reflect.Pointer || !result.IsNil()):
		c.used.Add(int64(width(field.Selections)))
	}
	if c.stopped() {
		return nil, errStopped
	}
	return value, err
}

// width is the cost of one object's own fields, without what lies below them.
func width(selections ast.SelectionSet) (cost int) {
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			cost += 1 + len(selection.Alias)/bytesPerCost
		case *ast.InlineFragment:
			cost += width(selection.SelectionSet)
		case *ast.FragmentSpread:
			cost += width(selection.Definition.SelectionSet)
		}
	}
	return cost
}

// present keeps no errors once the answer is stopped, since one stands for them all.
func (c *counter) present(ctx context.Context, err error) *gqlerror.Error {
	if c.stopped() {
		return nil
	}
	return presentFieldError(ctx, err)
}

func (c *counter) refusal(operation ast.Operation) error {
	var made string
	if operation == ast.Mutation {
		made = ". The changes before that point were made"
	}
	return fault.TooCostly.At("query", "its answer grew past the cost limit of %d: ask for fewer fields or shorter lists%s", c.limit, made)
}
