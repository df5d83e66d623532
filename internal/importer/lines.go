package importer

import (
	"bufio"
	"bytes"
	"compress/gzip"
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

// lines reads a file a line at a time. A workbook's rows and the items of a JSON
// array stand in for lines.
type lines struct {
	read func() (line, error)
	// isJSON is set if each line is to be an object, and workbook for an Excel file.
	isJSON   bool
	workbook *workbook
	// number is that of the line last read, from 1.
	number int
	// peeked holds the lines that next is yet to return, and peekedEnd the error after them.
	peeked    []line
	peekedEnd error
}

type line struct {
	text   string
	number int
}

// newLines unpacks a gzip file, and decodes the text as its byte-order mark says,
// else in the named encoding, else as UTF-8.
func newLines(packed io.Reader, options FileOptions) (*lines, error) {
	file, err := unpacked(packed)
	if err != nil {
		return nil, err
	}
	if magic, _ := file.Peek(4); string(magic) == "PK\x03\x04" {
		sheet, err := openWorkbook(file, options.Sheet)
		return &lines{read: sheet.next, workbook: sheet}, err
	}
	decoder := transform.Transformer(transform.Nop)
	if encoding := options.Encoding; encoding != "" {
		named, err := htmlindex.Get(encoding)
		if err != nil {
			return nil, fmt.Errorf("--encoding: %q is not an encoding, such as gbk, shift_jis, windows-1252 or utf-16le", encoding)
		}
		decoder = named.NewDecoder()
	}
	text := bufio.NewReaderSize(transform.NewReader(file, unicode.BOMOverride(decoder)), 16<<10)
	start, _ := text.Peek(text.Size()) // The decoder gives its error again when the lines reach it.
	if jsonArray.Match(start) {
		return &lines{read: arrayItems(text), isJSON: true}, nil
	}
	return &lines{read: textLines(text), isJSON: options.JSONLines}, checkFormat(start, options.JSONLines)
}

func unpacked(file io.Reader) (*bufio.Reader, error) {
	buffered := bufio.NewReaderSize(file, 64<<10)
	magic, err := buffered.Peek(4)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		text, err := gzip.NewReader(buffered)
		return bufio.NewReader(text), err
	default:
		return buffered, nil
	}
}

// peek returns up to count lines from the start, which next then returns again.
func (l *lines) peek(count int) (first []string, _ error) {
	for range count {
		next, err := l.read()
		if l.peekedEnd = err; errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		first, l.peeked = append(first, next.text), append(l.peeked, next)
	}
	return first, nil
}

// next returns io.EOF after the last line.
func (l *lines) next() (_ string, err error) {
	var next line
	if len(l.peeked) > 0 {
		next, l.peeked = l.peeked[0], l.peeked[1:]
	} else if err = l.peekedEnd; err == nil {
		next, err = l.read()
	}
	l.number = next.number
	return next.text, err
}

func textLines(text io.Reader) func() (line, error) {
	scanner := bufio.NewScanner(text)
	scanner.Buffer(make([]byte, 64<<10), maxRowBytes)
	scanner.Split(splitLine)
	number := 0
	return func() (line, error) {
		number++
		scanned := scanner.Scan()
		// After a failed read the scanner still hands out the part that it has.
		switch err := scanner.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			return line{}, fmt.Errorf("line %d is longer than the limit of 1 MiB", number)
		case errors.Is(err, io.ErrUnexpectedEOF):
			return line{}, errors.New("the gzip file is cut short")
		case err != nil:
			return line{}, err
		case !scanned:
			return line{}, io.EOF
		}
		// Files that were joined keep their byte-order marks.
		return line{strings.TrimPrefix(scanner.Text(), "\ufeff"), number}, nil
	}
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
