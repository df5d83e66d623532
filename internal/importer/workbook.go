package importer

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// maxWorkbookBytes limits a workbook both as it is and unpacked.
const maxWorkbookBytes = 512 << 20

// workbook is one sheet of an Excel workbook.
type workbook struct {
	file     *excelize.File
	rows     *excelize.Rows
	number   int
	from1904 bool
}

// openWorkbook takes the named sheet, or else the only one that has rows.
func openWorkbook(packed io.Reader, sheet string) (*workbook, error) {
	// A cell's raw value does not depend on how a date or a number is shown.
	file, err := excelize.OpenReader(io.LimitReader(packed, maxWorkbookBytes), excelize.Options{RawCellValue: true, UnzipSizeLimit: maxWorkbookBytes})
	if err != nil {
		return nil, fmt.Errorf("it is not an Excel workbook of at most 512 MiB unpacked (%w): %s", err, zipAdvice)
	}
	w := &workbook{file: file}
	if err := w.choose(sheet); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return w, nil
}

const zipAdvice = "save the sheet as CSV, or unpack the archive, and import that"

func (w *workbook) choose(sheet string) error {
	filled := slices.DeleteFunc(w.file.GetSheetList(), func(name string) bool {
		rows, err := w.file.Rows(name)
		if err != nil {
			return true
		}
		defer rows.Close()
		return !rows.Next()
	})
	switch {
	case len(filled) == 0:
		return errors.New("it is an empty workbook or another ZIP archive: " + zipAdvice)
	case sheet == "" && len(filled) > 1, sheet != "" && !slices.Contains(filled, sheet):
		return fmt.Errorf("the workbook has the sheets %.40q: name one with --sheet", filled)
	}
	properties, err := w.file.GetWorkbookProps()
	if err != nil {
		return err
	}
	w.from1904 = properties.Date1904 != nil && *properties.Date1904
	w.rows, err = w.file.Rows(cmp.Or(sheet, filled[0]))
	return err
}

// close removes the temporary files of a large workbook.
func (w *workbook) close() { _, _ = w.rows.Close(), w.file.Close() }

// next returns a row as a line of CSV.
func (w *workbook) next() (line, error) {
	if !w.rows.Next() {
		return line{}, cmp.Or(w.rows.Error(), io.EOF)
	}
	w.number++
	cells, err := w.rows.Columns()
	for i, cell := range cells {
		cells[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	return line{strings.Join(cells, ","), w.number}, err
}

// dayNumber is too short for a date without separators or a Unix time.
var dayNumber = regexp.MustCompile(`^\d{1,5}(\.\d+)?([Ee]-\d+)?$`)

// time writes out a cell that holds a date, a time of day or both as a number of days.
func (w *workbook) time(cell string) string {
	if !dayNumber.MatchString(cell) {
		return cell
	}
	number, _ := strconv.ParseFloat(cell, 64)
	at, _ := excelize.ExcelDateToTime(number, w.from1904)
	switch {
	case number < 1:
		return at.Format(time.TimeOnly)
	case allDigits(plainNumber(cell)):
		return at.Format(time.DateOnly)
	default:
		return at.Format(time.DateTime)
	}
}
