package importer

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"daymark/checkin"
)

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
	row := fileRow{line: line, time: f.timeIn(f.kind.time)}
	for _, c := range f.conditions {
		value := f.rows.value(c.column)
		holds, err := c.holds(value)
		if err != nil {
			return f.refuse(row, c.column, err)
		}
		if !holds {
			_, _, _ = f.times.parse(row.time) // It may be the row that shows the order of dates.
			c.leftOut.add(value)
			f.leftOut++
			return nil
		}
	}
	var err error
	if row.userID, err = f.userID(); err != nil {
		return f.refuse(row, f.kind.user, err)
	}
	if whole, ok := f.times.join(row.time, f.timeIn(f.kind.clock), !f.kind.clock.optional); ok {
		row.time, f.joined = whole, true
	}
	if bad := f.kind.read(f, row); bad != nil {
		return bad
	}
	for _, o := range f.outcomes {
		o.see(f.rows.value(o.column))
	}
	return nil
}

func (f *File) userID() (string, error) {
	written := f.rows.value(f.kind.user)
	if f.options.User != "" {
		if f.onlyUser = cmp.Or(f.onlyUser, written); written != "" && written != f.onlyUser {
			return "", errors.New("is a second user, but --user is for a file of one")
		}
		return f.options.User, nil
	}
	id, err := unescapeID(written)
	switch {
	case err != nil:
	case f.plainIDs || !decimalNumber.MatchString(written):
		f.plainIDs = true
	case f.decimalID == "":
		f.decimalID = written
	}
	return id, err
}

func (f *File) timeIn(c *column) string {
	if f.lines.workbook != nil {
		return f.lines.workbook.time(f.rows.value(c))
	}
	return f.rows.value(c)
}

// checkChoice refuses a file in which it is not clear which rows are check-ins.
func (f *File) checkChoice() error {
	if f.leftOut > 0 && f.leftOut == f.Rows {
		return fmt.Errorf("none of its %d rows meets --where%s", f.Rows, describeLeftOut(f.conditions))
	}
	for _, o := range f.outcomes {
		if err := o.check(); err != nil {
			return err
		}
	}
	return nil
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
