package importer

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

// FileOptions say how to read a file. Only Now and Report are required.
type FileOptions struct {
	Encoding string
	// JSONLines is a file with an object on each line, whose columns are dotted paths.
	JSONLines bool
	// NoHeader is a table whose columns are numbers, from 1.
	NoHeader bool
	// Sheet is needed for a workbook that has several.
	Sheet string

	// User is the id for a file of one user.
	User string
	// Where holds the conditions that a row must meet, such as status=Present.
	Where []string
	// AllRows takes a log's rows whatever its outcome columns say.
	AllRows bool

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

	options    FileOptions
	kind       kind
	lines      *lines
	rows       rows
	conditions []*condition
	outcomes   []*outcome
	// leftOut counts the rows that do not meet the conditions.
	leftOut int
	// onlyUser is what a file of one user calls them.
	onlyUser string
	times    *times
	groups   groups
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
	// state is a log's column of states, which is among the others.
	state *column
	mysql bool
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
	kind.user.optional = options.User != ""

	times, err := newTimes(options.DateOrder, options.TimeLayout)
	if err != nil {
		return nil, err
	}
	f := &File{options: options, kind: kind, times: times}
	if f.conditions, err = parseConditions(options.Where); err != nil {
		return nil, err
	}
	if kind.state != nil && !options.AllRows {
		f.outcomes = outcomesOf(kind.state)
	}
	if f.lines, err = newLines(file, options); err != nil {
		return nil, err
	}
	if f.lines.workbook != nil {
		defer f.lines.workbook.close()
	}
	columns := f.columns()
	if f.rows, err = f.open(columns); err != nil {
		return nil, err
	}
	f.outcomes = slices.DeleteFunc(f.outcomes, func(o *outcome) bool {
		return o.column.name == "" || o.column.index < 0 && !f.lines.isJSON || o.isChosenBy(f.conditions)
	})
	if err := cmp.Or(f.readRows(), f.checkChoice()); err != nil {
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
	f.lines, f.rows = nil, nil // A workbook holds much memory.
	return f, nil
}

// columns lists all that are looked for. One that yields must follow those that it yields to.
func (f *File) columns() []*column {
	columns := append([]*column{f.kind.user, f.kind.time, f.kind.clock}, f.kind.others...)
	for _, o := range f.outcomes {
		if !o.isState {
			columns = append(columns, o.column)
		}
	}
	for _, c := range f.conditions {
		columns = append(columns, c.column)
	}
	return columns
}

func (f *File) open(columns []*column) (rows, error) {
	text := f.lines
	switch {
	case text.isJSON:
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

func (f *File) describe(columns []*column) string {
	var names []string
	for _, c := range columns {
		if c.index >= 0 && !c.tested && (c != f.kind.clock || f.joined) {
			names = append(names, c.name)
		}
	}
	reading := "columns " + strings.Join(names, ", ")
	if order := f.times.order(); f.times.shown[order] != "" {
		reading += fmt.Sprintf("; dates as %s, which %q shows", order, f.times.shown[order])
	}
	return reading + describeLeftOut(f.conditions)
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
