package importer_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/importer"
)

// marks returns a log of one user, with a value of the column for each day from 1 March.
func marks(column string, values ...string) string {
	rows := []string{"uid;date;team;" + column}
	for i, value := range values {
		rows = append(rows, "a;2026-03-0"+string(rune('1'+i))+";red;"+value)
	}
	return strings.Join(rows, "\n") + "\n"
}

func where(conditions ...string) options { return options{Where: conditions} }

func TestOnlyTheChosenRowsBecomeDays(t *testing.T) {
	register := marks("Status", "Present", "Absent", "Late", "Excused")
	for _, c := range []struct {
		text    string
		options options
		want    string
	}{
		{register, where("status=present"), "01"},
		{register, where("status=Present", "Status = Late"), "01, 03"},
		{register, where("status!=Absent"), "01, 03, 04 EXCUSED"},
		{register, where("status!=Absent", "status!=Excused", "date!=2026-03-01"), "03"},
		{register, options{AllRows: true}, "01, 02, 03, 04 EXCUSED"},
		{marks("value", "1.0", "0.0", "0,5", "", "1 040"), where("value>0"), "01, 03, 05"},
		{marks("value", "1.0", "0.0", "10"), where("value=1"), "01"},
		{marks("done", "x", ""), where("done!="), "01"},
		{marks("absent", "0", "1"), where("absent=0"), "01"},
		{marks("absent", "0", "", "no"), options{}, "01, 02, 03"},
		{marks("state;status", "CA;Present", "NY;Present", "CA;Absent"), where("state=CA", "status=Present"), "01"},
		{marks("value", "1", "2.5"), options{}, "01, 02"},
		{marks("state", "Present", "Present"), options{}, "01, 02"},
		{marks("status", "CHECKED_IN", "", "FROZEN"), options{}, "01, 02, 03 FROZEN"},
		{`[{"uid":"a","day":20260301,"done":true},{"uid":"a","day":20260302,"done":false}]`, where("done=true"), "01"},
		{"uid,date,done\na,3/1/2026,1\na,3/14/2026,0\nb,,0\n", where("done=1"), "01"},
		{"2026-03-01|a|1\n2026-03-02|a|0\n", options{NoHeader: true, UserColumn: "2", TimeColumn: "1", Where: []string{"3=1"}}, "01"},
		{"Date,Value\n2026-03-01,YES\n2026-03-02,NO\n", options{User: "a", Where: []string{"Value=YES"}}, "01"},
		{"2026-03-01,Sun\n", options{User: "a", NoHeader: true, TimeColumn: "1"}, "01"},
		{"2026-03-01\n", options{User: "a", NoHeader: true, TimeColumn: "1"}, "01"},
	} {
		users, bad, err := read(t, importer.ReadLog, c.text, c.options)
		require.NoError(t, err, c)
		assert.Empty(t, bad, c)
		assert.Equal(t, c.want, strings.ReplaceAll(strings.Join(daysOf(users), ", "), "a 2026-03-", ""), c)
	}
}

func TestAFileThatMayHoldAbsencesIsRefused(t *testing.T) {
	register := marks("status", "Present", "Absent", "Present")
	for _, c := range []struct {
		text    string
		options options
		want    string
	}{
		{register, options{}, `the column status holds "Present" (2), "Absent" (1), so some rows may be no check-ins: choose the rows with --where 'status=VALUE'`},
		{register, where("team=red"), `the column status holds`},
		{marks("state;status", "CA;Present", "CA;Absent"), where("state=CA"), `the column status holds`},
		{marks("absent", "0", "1"), options{}, `--where 'absent=0'`},
		{marks("Missed", "1", "1"), options{}, `--where 'Missed=VALUE'`},
		{marks("skipped", "yes"), options{}, `--where 'skipped=VALUE'`},
		{marks("Value", "3", "0"), options{}, `--where 'Value>0'`},
		{marks("status", "1", ""), options{}, `holds "" (1), "1" (1)`},
		{marks("state", "FROZEN", "MISSED"), options{}, `--where 'state=VALUE'`},
		{marks("state", "MISSED"), options{}, `holds "MISSED" (1)`},
		{marks("is_completed", "true", "false"), options{}, `the column is_completed`},
		{`[{"uid":"a","day":20260301,"done":true},{"uid":"a","day":20260302}]`, options{}, `the column done`},
		{register, where("status=Here"), `none of its 3 rows meets --where; left out status "Present" (2), "Absent" (1)`},
		{register, where("mark=1"), `no column is named "mark" (--where)`},
		{register, where("status"), `is not column=value`},
		{register, where("status>=1"), `a number must follow the >`},
	} {
		_, _, err := read(t, importer.ReadLog, c.text, c.options)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestTheSummaryShowsWhatWasLeftOut(t *testing.T) {
	chosen := where("mark=Present")
	chosen.Now = now
	file, err := importer.ReadLog(strings.NewReader(marks("mark", "Present", "Absent", "Presnt", "Absent")), chosen)
	require.NoError(t, err)
	assert.Equal(t, `columns uid, date; left out mark "Absent" (2), "Presnt" (1)`, file.Reading)
}

func TestARowThatCannotBeChosenIsBad(t *testing.T) {
	_, bad, err := read(t, importer.ReadLog, marks("value", "1", "many"), where("value>0"))
	require.NoError(t, err)
	assert.Equal(t, []string{`line 3, column value: "many" is not a number, which > in --where needs`}, bad)

	_, bad, err = read(t, importer.ReadLog, "uid,date\n1,2026-03-01\n2,2026-03-02\n", options{User: "a"})
	require.NoError(t, err)
	assert.Equal(t, []string{`line 3, column uid: "2" is a second user, but --user is for a file of one`}, bad)
}
