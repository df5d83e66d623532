package programfile

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"

	"daymark/checkin"
)

func read(t *testing.T, text string) *checkin.Program {
	file, err := Read(t.Context(), strings.NewReader(text))
	require.NoError(t, err)
	p := checkin.NewProgram(file.ID)
	require.NoError(t, file.Apply(&p))
	return &p
}

// sample gives every field of a type a value, with n for each number.
func sample(expected *ast.Type, n int) any {
	definition := api.Schema().Types[expected.Name()]
	switch {
	case expected.Elem != nil:
		return []any{sample(expected.Elem, n)}
	case definition.Kind == ast.Enum:
		return definition.EnumValues[n].Name
	case definition.Kind == ast.Scalar:
		return map[string]any{"ID": "a", "String": "b", "Int": n, "Boolean": n > 0, "Date": "2026-06-09"}[definition.Name]
	}
	fields := map[string]any{}
	for _, field := range definition.Fields {
		fields[field.Name] = sample(field.Type, n)
	}
	return fields
}

// Zeros matter too, since the schema's default for a field may be something else.
func TestEverySettingReadsBackAsItWasWritten(t *testing.T) {
	for n := range 2 {
		given, err := json.Marshal(sample(ast.NamedType("ProgramInput", nil), n))
		require.NoError(t, err)
		p := read(t, string(given))
		var written bytes.Buffer
		require.NoError(t, Write(&written, p))

		assert.Empty(t, p.ChangedFields(read(t, written.String())))
		if n > 0 {
			assert.JSONEq(t, string(given), written.String())
			assert.Equal(t, p, read(t, "\ufeff"+strings.ReplaceAll(written.String(), "\n", "\r\n")))
		}
	}
}

func TestABadFileIsRefusedWithThePlaceOfItsFault(t *testing.T) {
	for text, want := range map[string]string{
		`{"id": "a", "cycle": [{}, {"pionts": 1}]}`:          "cycle[1].pionts: unknown field",
		`{"id": "a", "drawSecret": "x"}`:                     "drawSecret: unknown field",
		`{"id": "a", "maxFreezes": "2"}`:                     `maxFreezes: "2" is not of type Int`,
		`{"id": "a", "opensOn": "9 June"}`:                   "opensOn: ",
		`{"name": "a"}`:                                      "id: must be defined",
		`{"id": "a", "cycle": [{"points": 1, "points": 2}]}`: "cycle[0].points: is given twice",
		"{\n\"id\": \"a\",\n}":                               "line 3 is not JSON",
		"":                                                   "line 1 is not JSON",
		`[]`:                                                 "must hold one JSON object",
		"{\"id\": \"a\", \"name\": \"caf\xe9\"}":             "is not UTF-8",
	} {
		_, err := Read(t.Context(), strings.NewReader(text))
		require.Error(t, err, text)
		assert.True(t, strings.HasPrefix(err.Error(), want), "%s: %v", text, err)
	}
}
