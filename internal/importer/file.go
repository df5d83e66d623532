package importer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"daymark/checkin"
)

// FileOptions say how to read a file. Only Now and Report are required.
type FileOptions struct {
	Encoding string
	// JSONLines is a file with an object on each line, whose columns are dotted paths.
	JSONLines bool
	// NoHeader is a table whose columns are numbers, from 1.
	NoHeader bool

	UserColumn, TimeColumn, ClockColumn, CountColumn string

	DateOrder DateOrder
	// TimeLayout is a strptime pattern that every time follows.
	TimeLayout string
	Now        time.Time
	// Report is told of each bad row.
	Report func(BadRow)
}

// File is a file that has been read whole, with its rows grouped by user.
type File struct {
	// Rows counts the rows of data.
	Rows int
	// Reading says which columns and which order of dates were taken.
	Reading string

	options FileOptions
	kind    kind
	rows    rows
	times   *times
	groups  groups
	// undated holds the rows that wait for the file to show its order of dates.
	undated list[undatedRow]
	// joined is set once a time has been put together from two columns.
	joined bool
	// decimalID is an id such as 1001.0, and plainIDs is set by any other.
	decimalID string
	plainIDs  bool
}

// kind is what sets a log apart from a streak table.
type kind struct {
	// clock holds the other half of a time that is split over two columns.
	user, time, clock *column
	others            []*column
	mysql             bool
	// read takes the other columns of the current row, and adds it to the file.
	read func(*File, fileRow) *BadRow
}

// rows is a table or a file of JSON Lines, read a row at a time.
type rows interface {
	// next moves to the next row that holds data and returns its line, or io.EOF.
	next() (line int, err error)
	// check refuses a row whose values cannot be told apart.
	check() *BadRow
	// value returns the row's value in a column, or "" without either.
	value(*column) string
}

// fileRow is a row of which all but the time has been checked.
type fileRow struct {
	userID, time string
	line         int
	entry        packedEntry
	profile      profile
	ownDate      bool
}

// undatedRow is a fileRow whose texts are numbers in the groups' texts.
type undatedRow struct {
	userID, time, line uint32
	entry              packedEntry
	profile            profile
	ownDate            bool
}

func readFile(file io.Reader, options FileOptions, kind kind) (*File, error) {
	kind.user.chosen, kind.user.flag = options.UserColumn, "--user-column"
	kind.time.chosen, kind.time.flag = options.TimeColumn, "--time-column"
	kind.clock.chosen, kind.clock.flag = options.ClockColumn, "--clock-column"
	kind.clock.optional, kind.clock.yields = options.ClockColumn == "", options.ClockColumn == ""
	columns := append([]*column{kind.user, kind.time, kind.clock}, kind.others...)

	times, err := newTimes(options.DateOrder, options.TimeLayout)
	if err != nil {
		return nil, err
	}
	f := &File{options: options, kind: kind, times: times}
	f.rows, err = f.open(file, columns)
	if err != nil {
		return nil, err
	}
	if err := f.readRows(); err != nil {
		return nil, err
	}
	if f.decimalID != "" && !f.plainIDs {
		return nil, fmt.Errorf("every id in the column %s is like %q: a tool has turned them into decimals, so export the column again as text or whole numbers",
			kind.user.name, f.decimalID)
	}
	if err := f.addUndated(); err != nil {
		return nil, err
	}
	f.Reading = f.describe(columns)
	return f, nil
}

func (f *File) open(file io.Reader, columns []*column) (rows, error) {
	text, err := newLines(file, f.options)
	switch {
	case err != nil:
		return nil, err
	case f.options.JSONLines:
		return openObjects(text, columns)
	case f.options.NoHeader:
		return openNumbered(text, columns, f.kind.mysql)
	}
	header, err := findHeader(text, columns, f.kind.mysql)
	if err != nil {
		return nil, err
	}
	if name := f.kind.time.name; f.times.isTime(name) {
		return nil, fmt.Errorf("line %d has the time %q, so it is a row and not a header: %s", text.number, name, noHeaderAdvice)
	}
	return &table{header: header, lines: text}, nil
}

func (f *File) readRows() error {
	for {
		line, err := f.rows.next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		f.Rows++
		f.report(f.readRow(line))
		if err := f.times.checkOrder(); err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
	}
}

func (f *File) readRow(line int) *BadRow {
	if bad := f.rows.check(); bad != nil {
		return bad
	}
	row := fileRow{line: line, time: f.rows.value(f.kind.time)}
	written := f.rows.value(f.kind.user)
	var err error
	row.userID, err = unescapeID(written)
	switch {
	case err != nil:
		return f.refuse(row, f.kind.user, err)
	case f.plainIDs || !decimalNumber.MatchString(written):
		f.plainIDs = true
	case f.decimalID == "":
		f.decimalID = written
	}
	if whole, ok := f.times.join(row.time, f.rows.value(f.kind.clock), !f.kind.clock.optional); ok {
		row.time, f.joined = whole, true
	}
	return f.kind.read(f, row)
}

// refuse blames the current row's value in a column.
func (f *File) refuse(row fileRow, c *column, reason error) *BadRow {
	return &BadRow{Line: row.line, Column: c.name, Value: f.rows.value(c), Reason: reason.Error()}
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
		texts := &f.groups.texts
		f.undated.add(undatedRow{
			userID: texts.add(row.userID), time: texts.add(row.time), line: uint32(row.line), entry: row.entry, profile: row.profile, ownDate: row.ownDate,
		})
		return nil
	}
	if err != nil {
		return &BadRow{Line: row.line, Column: f.kind.time.name, Value: row.time, Reason: err.Error()}
	}
	if row.ownDate && form == checkin.BareDate {
		form = checkin.OwnDate
	}
	row.entry.millis, row.entry.form = at.UnixMilli(), form
	return f.groups.addEntry(row, f.options.Now)
}

func (f *File) addUndated() error {
	for i := range f.undated.length {
		kept, texts := f.undated.at(i+1), &f.groups.texts
		row := fileRow{
			userID: texts.at(kept.userID), time: texts.at(kept.time), line: int(kept.line),
			entry: kept.entry, profile: kept.profile, ownDate: kept.ownDate,
		}
		if f.times.order() == "" {
			return fmt.Errorf("line %d, column %s: %q %w, and no row settles it: pass --date-format mdy or dmy",
				row.line, f.kind.time.name, row.time, errOpenOrder)
		}
		f.report(f.add(row))
	}
	f.undated = list[undatedRow]{}
	return nil
}

func (f *File) describe(columns []*column) string {
	var names []string
	for _, c := range columns {
		if c.index >= 0 && (c != f.kind.clock || f.joined) {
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
	for _, number := range f.groups.byID() {
		if err := yield(f.groups.unpack(number, f.kind.time.name)); err != nil {
			return err
		}
	}
	return nil
}
