package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// arrayItems reads a JSON array as a stream, with each item in the place of a line.
func arrayItems(text io.Reader) func() (line, error) {
	var unread lookahead
	decoder := json.NewDecoder(io.TeeReader(text, &unread))
	_, _ = decoder.Token() // The caller has seen the opening bracket.
	number, counted := 1, int64(0)
	return func() (line, error) {
		if !decoder.More() {
			return line{}, arrayEnd(decoder)
		}
		var item json.RawMessage
		if err := decoder.Decode(&item); err != nil {
			return line{}, broken(fmt.Sprint("cannot be read after line ", number), err)
		}
		end := decoder.InputOffset()
		number += bytes.Count(unread.Next(int(end-counted)), []byte("\n"))
		counted = end
		return line{string(item), number - bytes.Count(item, []byte("\n"))}, nil
	}
}

// arrayEnd returns io.EOF only if the array is closed, and nothing follows it.
func arrayEnd(decoder *json.Decoder) error {
	if _, err := decoder.Token(); err != nil {
		return broken("is not closed", err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("more follows the JSON array: join several arrays with jq -s add")
	}
	return io.EOF
}

// broken does not wrap the cause, since an io.EOF would pass for the proper end.
func broken(problem string, cause error) error {
	return errors.New("the JSON array " + problem + ": " + cause.Error())
}

// lookahead holds what the decoder has read past the last item.
type lookahead struct{ bytes.Buffer }

func (l *lookahead) Write(data []byte) (int, error) {
	if l.Len() > maxRowBytes {
		return 0, errors.New("an item is longer than the limit of 1 MiB")
	}
	return l.Buffer.Write(data)
}
