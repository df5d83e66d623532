// Package programfile turns a program's settings into a file and back. The file is the
// schema's ProgramInput as JSON, so a new setting needs no change here.
package programfile

import (
	"bytes"
	"encoding"
	"encoding/json"
	"io"
	"maps"
	"reflect"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"

	"daymark/checkin"
	"daymark/graph"
)

var api = graph.NewExecutableSchema(graph.Config{})

// Write gives every setting, so that a file means the same if a default changes.
func Write(to io.Writer, p *checkin.Program) error {
	text, err := encode(formOf(p), "  ")
	if err == nil {
		_, err = io.WriteString(to, text+"\n")
	}
	return err
}

// object is a JSON object that keeps the order of its members.
type object []member

type member struct {
	name  string
	value any
}

func (o object) MarshalJSON() ([]byte, error) {
	members := make([]string, len(o))
	for i, m := range o {
		value, err := encode(m.value, "")
		if err != nil {
			return nil, err
		}
		members[i] = `"` + m.name + `":` + value
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

func encode(value any, indent string) (string, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(value)
	return strings.TrimSpace(text.String()), err
}

// formOf returns the settings in the order of the schema.
func formOf(p *checkin.Program) (form object) {
	settings := maps.Collect(p.Settings())
	settings["id"] = p.ID
	for _, field := range api.Schema().Types["ProgramInput"].Fields {
		form = append(form, member{field.Name, valueOf(field.Type, reflect.ValueOf(settings[field.Name]))})
	}
	return form
}

// valueOf returns a value as a client would send it. The stored form would not do,
// since it leaves out zeros, also where the schema has another default.
func valueOf(expected *ast.Type, value reflect.Value) any {
	value = reflect.Indirect(value)
	definition := api.Schema().Types[expected.Name()]
	switch {
	case !value.IsValid():
		return nil
	case expected.Elem != nil:
		list := make([]any, value.Len())
		for i := range list {
			list[i] = valueOf(expected.Elem, value.Index(i))
		}
		return list
	case definition.Kind == ast.InputObject:
		return objectOf(definition, value)
	}
	if marshaler, ok := reflect.TypeAssert[encoding.TextMarshaler](value); ok {
		text, _ := marshaler.MarshalText() // A date or a weekday cannot fail.
		return string(text)
	}
	return value.Interface()
}

// objectOf leaves out the fields that are empty and read back so, or a reward would take five lines.
func objectOf(definition *ast.Definition, value reflect.Value) object {
	fields := object{}
	for _, field := range definition.Fields {
		// gqlgen binds a field by the same rule.
		held := value.FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, field.Name) })
		empty := held.IsZero() || held.Kind() == reflect.Slice && held.Len() == 0
		if !empty || !readsAsEmpty(field, held) {
			fields = append(fields, member{field.Name, valueOf(field.Type, held)})
		}
	}
	return fields
}

// readsAsEmpty reports whether a field that is left out gets its zero value.
func readsAsEmpty(field *ast.FieldDefinition, held reflect.Value) bool {
	if field.DefaultValue == nil {
		// A plain number or flag with no default is a setting of its own, as in makeUp.
		return !field.Type.NonNull && held.Kind() != reflect.Int && held.Kind() != reflect.Bool
	}
	switch field.DefaultValue.String() {
	case "0", "false", "[]":
		return true
	default:
		return false
	}
}
