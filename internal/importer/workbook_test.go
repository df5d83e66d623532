package importer_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"daymark/internal/importer"
)

// workbook returns a file with these sheets, beside an empty one.
func workbook(t *testing.T, from1904 bool, sheets map[string][][]any) string {
	t.Helper()
	file := excelize.NewFile()
	defer file.Close()
	require.NoError(t, file.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}))
	for name, rows := range sheets {
		_, err := file.NewSheet(name)
		require.NoError(t, err)
		for i, row := range rows {
			require.NoError(t, file.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
		}
	}
	packed, err := file.WriteToBuffer()
	require.NoError(t, err)
	return packed.String()
}

func TestAWorkbooksDatesStayDates(t *testing.T) {
	march := time.Date(2026, time.March, 1, 0, 0, 0, 0, time.UTC)
	for _, from1904 := range []bool{false, true} {
		users, bad, err := read(t, importer.ReadLog, workbook(t, from1904, map[string][][]any{"Log": {
			{"Check-ins"},
			{},
			{"note", "User ID", "Date", "Time"},
			{"a \"b\",\nc", "007", march},
			{nil, 46082, march.Add(24*time.Hour - time.Second), nil, "a note at the side"},
			{nil, "clock", march, 1.0 / 3},
			{nil, "text", "2026-03-02"},
			{nil, "lost"},
		}}), options{})
		require.NoError(t, err)
		assert.Equal(t, []string{"007 2026-03-01", "46082 2026-03-01", "clock 2026-03-01", "text 2026-03-02"}, daysOf(users))
		assert.Equal(t, "2026-03-01T15:59:59Z", users[1].LastCheckInAt.Format(time.RFC3339))
		assert.Equal(t, "2026-03-01T00:00:00Z", users[2].LastCheckInAt.Format(time.RFC3339))
		require.Len(t, bad, 1)
		assert.Contains(t, bad[0], `line 8, column Date: "" is not a date`)
	}
}

func TestNoSheetIsPassedOverUnasked(t *testing.T) {
	file := workbook(t, false, map[string][][]any{"March": {{"a", 20260301}}, "April": {{"a", 20260401}}})
	chosen := options{NoHeader: true, UserColumn: "1", TimeColumn: "2"}
	_, _, err := read(t, importer.ReadLog, file, chosen)
	require.ErrorContains(t, err, "name one with --sheet")

	chosen.Sheet = "April"
	users, _, err := read(t, importer.ReadLog, file, chosen)
	require.NoError(t, err)
	assert.Equal(t, []string{"a 2026-04-01"}, daysOf(users))
}
