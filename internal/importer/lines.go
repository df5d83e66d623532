package importer

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxRowBytes is the longest row, with the line breaks inside its quotes.
const maxRowBytes = 1 << 20

// lines reads a file's text a line at a time.
type lines struct {
	scanner *bufio.Scanner
	// number is that of the line last read, from 1.
	number int
}

// newLines decodes file as its byte-order mark says, else in the named
// encoding, else as UTF-8.
func newLines(file io.Reader, encoding string) (*lines, error) {
	decoder := transform.Transformer(transform.Nop)
	if encoding != "" {
		named, err := htmlindex.Get(encoding)
		if err != nil {
			return nil, fmt.Errorf("--encoding: %q is not an encoding, such as gbk, shift_jis, windows-1252 or utf-16le", encoding)
		}
		decoder = named.NewDecoder()
	}
	scanner := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(decoder)))
	scanner.Buffer(make([]byte, 64<<10), maxRowBytes)
	scanner.Split(splitLine)
	return &lines{scanner: scanner}, nil
}

// next returns io.EOF after the last line.
func (l *lines) next() (string, error) {
	l.number++
	scanned := l.scanner.Scan()
	// After a failed read the scanner still hands out the part that it has.
	switch err := l.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return "", fmt.Errorf("line %d is longer than the limit of 1 MiB", l.number)
	case err != nil:
		return "", err
	case !scanned:
		return "", io.EOF
	}
	// Files that were joined keep their byte-order marks.
	return strings.TrimPrefix(l.scanner.Text(), "\ufeff"), nil
}

// splitLine is bufio.ScanLines for which a lone CR also ends a line.
func splitLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	switch {
	case end < 0 && atEOF && len(data) > 0:
		return len(data), data, nil
	case end < 0, data[end] == '\r' && end == len(data)-1 && !atEOF:
		return 0, nil, nil
	case bytes.HasPrefix(data[end:], []byte("\r\n")):
		return end + 2, data[:end], nil
	default:
		return end + 1, data[:end], nil
	}
}
