package importer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"
)

// FileOptions say how to read a file. Only Now and Report are required.
type FileOptions struct {
	Encoding               string
	UserColumn, TimeColumn string
	DateOrder              DateOrder
	Now                    time.Time
	// Report is told of each bad row.
	Report func(BadRow)
}

// File is a file that has been read whole, with its rows grouped by user.
type File struct {
	// Rows counts the rows of data.
	Rows int
	// Reading says which columns and which order of dates were taken.
	Reading string

	options    FileOptions
	table      *table
	times      *times
	timeColumn *column
	users      map[string]*fileUser
	// undated holds the rows that wait for the file to show its order of dates.
	undated []fileRow
}

// format is what sets one kind of file apart from another.
type format struct {
	user, time *column
	others     []*column
	mysql      bool
	// read adds the table's current row to the file.
	read func(*File) *BadRow
}

func readFile(file io.Reader, options FileOptions, format format) (*File, error) {
	text, err := newLines(file, options.Encoding)
	if err != nil {
		return nil, err
	}
	format.user.chosen, format.user.flag = options.UserColumn, "--user-column"
	format.time.chosen, format.time.flag = options.TimeColumn, "--time-column"
	columns := append([]*column{format.user, format.time}, format.others...)
	header, err := findHeader(text, columns, format.mysql)
	if err != nil {
		return nil, err
	}
	f := &File{
		options: options, table: &table{header: header, lines: text}, times: newTimes(options.DateOrder),
		timeColumn: format.time, users: map[string]*fileUser{},
	}
	for err = f.table.next(); err == nil; err = f.table.next() {
		f.Rows++
		bad := f.table.checkWidth()
		if bad == nil {
			bad = format.read(f)
		}
		f.report(bad)
		if err := f.times.checkOrder(); err != nil {
			return nil, fmt.Errorf("line %d: %w", f.table.line, err)
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	if err := f.addUndated(); err != nil {
		return nil, err
	}
	f.Reading = f.describe(columns)
	return f, nil
}

func (f *File) report(bad *BadRow) {
	if bad != nil {
		f.options.Report(*bad)
	}
}

// add dates a row and files it under its user.
func (f *File) add(row fileRow) *BadRow {
	at, form, err := f.times.parse(row.time)
	if errors.Is(err, errOpenOrder) {
		// A value is a part of its line, and would keep all of it in memory.
		row.userID, row.time = f.user(row.userID).id, strings.Clone(row.time)
		f.undated = append(f.undated, row)
		return nil
	}
	if err != nil {
		return &BadRow{Line: row.line, Column: f.timeColumn.name, Value: row.time, Reason: err.Error()}
	}
	row.entry.millis, row.entry.form = at.UnixMilli(), form
	user := f.user(row.userID)
	if bad := user.take(row); bad != nil {
		return bad
	}
	if row.entry.unpack().SafeAt(f.options.Now) {
		user.safe = append(user.safe, row.entry)
	} else {
		user.doubtful = append(user.doubtful, doubtfulRow{row.entry, row.line, strings.Clone(row.time)})
	}
	return nil
}

func (f *File) addUndated() error {
	if len(f.undated) > 0 && f.times.order() == "" {
		first := f.undated[0]
		return fmt.Errorf("line %d, column %s: %q %w, and no row settles it: pass --date-format mdy or dmy",
			first.line, f.timeColumn.name, first.time, errOpenOrder)
	}
	for _, row := range f.undated {
		f.report(f.add(row))
	}
	f.undated = nil
	return nil
}

func (f *File) user(id string) *fileUser {
	user := f.users[id]
	if user == nil {
		user = &fileUser{id: strings.Clone(id)}
		f.users[user.id] = user
	}
	return user
}

func (f *File) describe(columns []*column) string {
	var names []string
	for _, c := range columns {
		if c.index >= 0 {
			names = append(names, c.name)
		}
	}
	reading := "columns " + strings.Join(names, ", ")
	if order := f.times.order(); f.times.shown[order] != "" {
		reading += fmt.Sprintf("; dates as %s, which %q shows", order, f.times.shown[order])
	}
	return reading
}

// Each yields the users in the order of their ids. That is their order in a
// board's ties, so Redis adds each beside the last, in memory that is still cached.
func (f *File) Each(_ context.Context, yield func(User) error) error {
	for _, id := range slices.Sorted(maps.Keys(f.users)) {
		if err := yield(f.users[id].unpack(f.timeColumn.name)); err != nil {
			return err
		}
	}
	return nil
}
