package graphql

import (
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/lexer"

	"daymark/checkin/fault"
)

var errTooDeep = fault.Invalid("query", "is nested past the depth limit of %d", maxDepth)

// countTokens refuses text that is too long or too deep to be worth parsing.
func countTokens(source *ast.Source) (int, error) {
	tokens, depth := lexer.New(source), 0
	for count := range maxTokens + 1 {
		token, err := tokens.ReadToken()
		if err != nil || token.Kind == lexer.EOF {
			return count, nil // the parser reports a syntax error
		}
		switch token.Kind {
		case lexer.BraceL, lexer.BracketL:
			depth++
			if depth > maxDepth {
				return 0, errTooDeep
			}
		case lexer.BraceR, lexer.BracketR:
			depth--
		}
	}
	return 0, fault.Invalid("query", "is over the limit of %d tokens; pass large values as variables", maxTokens)
}

// expansion counts a document as if each fragment were written out wherever it
// is spread. It stops at the first limit, so fragments that double at each
// level cost no more to count than the limit itself.
type expansion struct {
	fragments           ast.FragmentDefinitionList
	reached, open       map[*ast.FragmentDefinition]bool
	selections, aliases int
}

// checkExpansion runs before validation, so it must bear any document that parses.
func checkExpansion(document *ast.QueryDocument) error {
	e := expansion{
		fragments: document.Fragments,
		reached:   map[*ast.FragmentDefinition]bool{},
		open:      map[*ast.FragmentDefinition]bool{},
	}
	for _, operation := range document.Operations {
		if err := e.count(operation.SelectionSet, 1); err != nil {
			return err
		}
	}
	// The validator works through unused fragments too.
	for _, fragment := range document.Fragments {
		if !e.reached[fragment] {
			if err := e.countFragment(fragment, 1); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *expansion) count(selections ast.SelectionSet, depth int) error {
	if len(selections) > 0 && depth > maxDepth {
		return errTooDeep
	}
	e.selections += len(selections)
	if e.selections > maxSelections {
		return fault.Invalid("query", "is over the limit of %d selections, with its fragments expanded", maxSelections)
	}
	for _, selection := range selections {
		var err error
		switch selection := selection.(type) {
		case *ast.Field:
			err = e.countField(selection, depth+1)
		case *ast.InlineFragment:
			err = e.count(selection.SelectionSet, depth+1)
		case *ast.FragmentSpread:
			err = e.countFragment(e.fragments.ForName(selection.Name), depth+1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *expansion) countField(field *ast.Field, depth int) error {
	if field.Alias != field.Name {
		e.aliases++
		if e.aliases > maxAliases {
			return fault.Invalid("query", "is over the limit of %d aliases", maxAliases)
		}
	}
	return e.count(field.SelectionSet, depth)
}

func (e *expansion) countFragment(fragment *ast.FragmentDefinition, depth int) error {
	if fragment == nil || e.open[fragment] {
		return nil // the validator reports an unknown fragment or a cycle
	}
	e.reached[fragment], e.open[fragment] = true, true
	defer delete(e.open, fragment)
	return e.count(fragment.SelectionSet, depth)
}
