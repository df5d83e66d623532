package programfile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"daymark/checkin"
	"daymark/internal/server/graphql"
	"daymark/internal/surrogate"
)

// File is a program as a file describes it.
type File struct {
	ID       string
	settings checkin.Settings
}

// Apply makes a program's settings equal to the file's. One that is left out gets its default.
func (f *File) Apply(p *checkin.Program) error {
	p.Reset()
	return p.Set(f.settings)
}

const maxFileBytes = 4 << 20

// variablePath starts the path in an error about the request that Read makes up.
var variablePath = regexp.MustCompile(`^\$?input\.`)

// Read takes what saveProgram would take as its input.
func Read(ctx context.Context, from io.Reader) (*File, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(from, unicode.BOMOverride(transform.Nop)), maxFileBytes+1))
	if err != nil {
		return nil, err
	}
	input, err := decode(text)
	if err != nil {
		return nil, err
	}
	const query = `query($input: ProgramInput!) { previewRewards(input: $input) { date } }`
	arguments, err := graphql.Arguments(ctx, api, query, map[string]any{"input": input})
	if err != nil {
		return nil, errors.New(variablePath.ReplaceAllString(err.Error(), ""))
	}
	settings := arguments["input"].(checkin.Settings)
	return &File{settings["id"].(string), settings}, nil
}

func decode(text []byte) (input map[string]any, err error) {
	switch {
	case len(text) > maxFileBytes:
		return nil, fmt.Errorf("is over the limit of %d bytes", maxFileBytes)
	case !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0:
		return nil, errors.New("is not UTF-8: save it as that")
	case surrogate.Unpaired(text):
		return nil, errors.New("holds half of a UTF-16 surrogate pair")
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(any))); ok {
		return nil, fmt.Errorf("line %d is not JSON: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), syntax)
	}
	if err := refuseRepeats(newDecoder(text), ""); err != nil {
		return nil, err
	}
	if newDecoder(text).Decode(&input) != nil || input == nil {
		return nil, errors.New("must hold one JSON object, as daymark program export writes")
	}
	return input, nil
}

func newDecoder(text []byte) *json.Decoder {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder
}

// refuseRepeats reads one value of valid JSON. A bad merge can leave a field in
// twice, and encoding/json would drop the first without a word.
func refuseRepeats(decoder *json.Decoder, path string) error {
	opening, err := decoder.Token()
	if opening != json.Delim('{') && opening != json.Delim('[') {
		return err
	}
	seen := map[json.Token]bool{}
	for i := 0; decoder.More(); i++ {
		step := fmt.Sprintf("[%d]", i)
		if opening == json.Delim('{') {
			name, _ := decoder.Token()
			if step = fmt.Sprintf(".%.40s", name); seen[name] {
				return fmt.Errorf("%s: is given twice", (path + step)[1:])
			}
			seen[name] = true
		}
		if err := refuseRepeats(decoder, fmt.Sprintf("%.200s", path+step)); err != nil {
			return err
		}
	}
	_, err = decoder.Token()
	return err
}
