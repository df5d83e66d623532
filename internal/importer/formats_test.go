package importer_test

import (
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/importer"
)

type options = importer.FileOptions

func gzipped(t *testing.T, text string) string {
	t.Helper()
	var packed strings.Builder
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return packed.String()
}

func TestOtherShapesOfALogReadAsTheCleanOne(t *testing.T) {
	const objects = `{"userId":"007","date":"2026-03-01"}` + "\r\n\r\n" + `{"date":"2026-03-14","userId":9007199254740993,"state":null}`
	numbered := options{NoHeader: true, UserColumn: "1", TimeColumn: "2"}
	for name, file := range map[string]struct {
		text    string
		options options
	}{
		"no header":                    {"\n   007\t2026-03-01 08:00\t1,0,1\n9007199254740993\t2026-03-14\t\n", numbered},
		"no header, a quoted sign":     {"007,2026-03-01,\"a;b\"\n9007199254740993,2026-03-14,\n", numbered},
		"no header, a time of day":     {"23:59;1.3.2026;007\n8:00;14.3.2026;9007199254740993\n", options{NoHeader: true, UserColumn: "3", TimeColumn: "2", ClockColumn: "1"}},
		"no header, bars":              {"007|2026-03-01\n9007199254740993|2026-03-14\n", numbered},
		"no header, a bar in a note":   {"007,2026-03-01,a|b\n9007199254740993,2026-03-14,\n", numbered},
		"no header, longer rows":       {"007;2026-03-01\n9007199254740993;2026-03-14;Sat\n", numbered},
		"a JSON array":                 {text: "\ufeff [" + strings.Replace(objects, "\r\n", ",", 1) + "]\n"},
		"gzip":                         {text: gzipped(t, "uid,day\n007,2026-03-01\n") + gzipped(t, "9007199254740993,2026-03-14\n")},
		"JSON Lines":                   {objects, options{JSONLines: true}},
		"JSON Lines with gzip":         {gzipped(t, "\ufeff"+objects), options{JSONLines: true}},
		"a title that is not an array": {text: "[Report]\nuid,day\n007,2026-03-01\n9007199254740993,2026-03-14\n"},
		"a time that is no time of day": {
			text: "uid,date,time\n007,2026-03-01,35\n9007199254740993,2026-03-14,2026-05-05T08:00:00Z\n",
		},
		"nested keys": {
			`{"user_id":1,"user":{"id":"007"},"@at":[1772352000]}` + "\n" + `{"user":{"id":"9007199254740993"},"@at":["2026-03-14"]}`,
			options{JSONLines: true, UserColumn: "user.id", TimeColumn: "@at.0"},
		},
		"a key with a dot": {
			`{"user.id":"007","day":20260301}` + "\n" + `{"user.id":"9007199254740993","day":20260314}`,
			options{JSONLines: true, UserColumn: "user.id"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			users, bad, err := read(t, importer.ReadLog, file.text, file.options)
			require.NoError(t, err)
			assert.Empty(t, bad)
			assert.Equal(t, []string{"007 2026-03-01", "9007199254740993 2026-03-14"}, daysOf(users))
		})
	}
}

func TestABadObjectIsNamedAndTheRestAreRead(t *testing.T) {
	for line, want := range map[string]string{
		`{"uid":"a","day":"2026-03-01"`:          `line 1: "{\"uid\":\"a\",\"day\":\"2026-03-01\"" is not a JSON object`,
		`{"day":"2026-03-01"}`:                   `line 1, column uid: "" is no user id`,
		`{"uid":null,"day":"2026-03-01"}`:        `is no user id`,
		`{"uid":{"id":1},"day":"2026-03-01"}`:    `is not text or a number: name a key with --user-column`,
		`{"uid":false,"day":"2026-03-01"}`:       `is not text or a number`,
		`{"uid":"x\ud83d","day":"2026-03-01"}`:   `is not text in this encoding`,
		`{"uid":1.23457e+18,"day":"2026-03-01"}`: `has rounded`,
	} {
		users, bad, err := read(t, importer.ReadLog, line+"\n"+`{"uid":"b","day":"2026-03-01"}`, options{JSONLines: true})
		require.NoError(t, err, line)
		require.Len(t, bad, 1, line)
		assert.Contains(t, bad[0], want)
		assert.Equal(t, []string{"b 2026-03-01"}, daysOf(users), line)
	}
}

func TestABadItemOfAnArrayIsNamedByItsLine(t *testing.T) {
	text := "[\n" + strings.Repeat("{\n\"uid\": \"a\", \"day\": 20260301\n},\n", 150) + "{\n\"uid\": \"b\", \"day\": 1\n},\n7]"
	users, bad, err := read(t, importer.ReadLog, text, options{})
	require.NoError(t, err)
	require.Len(t, bad, 2)
	assert.Contains(t, bad[0], `line 452, column day: "1" is not a date`)
	assert.Equal(t, `line 455: "7" is not a JSON object`, bad[1])
	assert.Equal(t, []string{"a 2026-03-01"}, daysOf(users))
}

func TestAnOptionalKeyCountsWhereverItFirstComes(t *testing.T) {
	text := strings.Repeat(`{"uid":"a","day":"2026-03-01"}`+"\n", 200) + `{"uid":"a","day":"2026-03-02","state":"FROZEN"}`
	users, _, err := read(t, importer.ReadLog, text, options{JSONLines: true})
	require.NoError(t, err)
	assert.Equal(t, []string{"a 2026-03-01", "a 2026-03-02 FROZEN"}, daysOf(users))
}

func TestAFileOfTheWrongShapeIsRefusedWithWhatToDo(t *testing.T) {
	const rows = "11\t2026-03-01 08:01:00\n12\t2026-03-01 08:02:00\n"
	packed := gzipped(t, "user_id,date\n"+strings.Repeat("a,2026-03-01\n", 100))
	for _, file := range []struct {
		text    string
		options options
		want    string
	}{
		{text: rows, want: "pass --no-header"},
		{rows, options{UserColumn: "11", TimeColumn: "2026-03-01 08:01:00"}, "it is a row and not a header: if the file has no header, pass --no-header"},
		{rows, options{NoHeader: true, UserColumn: "1"}, "--time-column must be a column's number, from 1"},
		{rows, options{NoHeader: true, UserColumn: "0", TimeColumn: "1"}, "--user-column must be a column's number, from 1"},
		{rows, options{NoHeader: true, UserColumn: "1", TimeColumn: "1"}, "cannot be read as two things"},
		{rows, options{NoHeader: true, UserColumn: "1", TimeColumn: "3"}, "line 1 has no column 3"},
		{text: "uid,day\n1001.0,2026-03-01\n1002.0,2026-03-01\n", want: `like "1001.0": a tool has turned them into decimals`},
		{text: "PK\x03\x04\x14\x00", want: "it is not an Excel workbook"},
		{text: "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", want: "Excel workbook (.xls)"},
		{text: "-- MySQL dump\n/*!40101 SET NAMES utf8 */;\nDROP TABLE IF EXISTS `t`;\n", want: "SQL dump"},
		{text: "--\r\n-- PostgreSQL database dump\r\n--\r\n\r\n\\restrict abc\r\nSET statement_timeout = 0;\r\n", want: "SQL dump"},
		{text: gzipped(t, "insert into t (id, user_id, date, note) values (1, 2, '2026-03-01', '');"), want: "SQL dump"},
		{text: `[{"uid":1,"day":20260301}`, want: "the JSON array is not closed"},
		{text: `[{"uid":1,"day":20260301},`, want: "cannot be read after line 1"},
		{text: "[\n{\"uid\":1,\"day\":20260301}\n{}]", want: "cannot be read after line 2"},
		{text: `[{"uid":1,"day":20260301}] []`, want: "jq -s add"},
		{text: `[{"uid":"` + strings.Repeat("a", 1<<20+1<<16) + `"}]`, want: "longer than the limit of 1 MiB"},
		{text: `[["a","2026-03-01"]]`, want: "rows that are JSON objects"},
		{text: `{"a": {"day": 20260301}}`, want: "jq 'to_entries"},
		{`{"a": {"day": 20260301}}`, options{JSONLines: true}, "jq 'to_entries"},
		{text: "Date,Value\n", want: "for a file of one user, pass --user"},
		{text: `{"uid":1,"day":"2026-03-01"}`, want: "pass --format jsonl"},
		{"{\n\"uid\": 1\n}", options{JSONLines: true}, "jq -s"},
		{`{"uid":1}` + "\n" + `{"ts":2}`, options{JSONLines: true}, `name it with --time-column; the first objects have ["uid" "ts"]`},
		{text: "PAR1\x15\x00\xfe,\x01", want: "line 1 is not text"},
		{text: packed[:len(packed)-4], want: "cut short"},
		{rows, options{TimeLayout: "yyyy-MM-dd"}, "must give the year, the month and the day"},
		{rows, options{TimeLayout: "%Y-%m %H"}, "must give the year, the month and the day"},
		{rows, options{TimeLayout: "%F %Q"}, "is not a strptime pattern"},
		{rows, options{TimeLayout: "%F %I:%M"}, "needs %p"},
	} {
		_, _, err := read(t, importer.ReadLog, file.text, file.options)
		assert.ErrorContains(t, err, file.want)
	}
}

func TestIDsThatOnlyLookLostAreTaken(t *testing.T) {
	users, bad, err := read(t, importer.ReadLog, "uid,day\n1.0,2026-03-01\nNan,2026-03-01\n'NaN,2026-03-01\n", options{})
	require.NoError(t, err)
	assert.Empty(t, bad)
	assert.Equal(t, []string{"1.0 2026-03-01", "NaN 2026-03-01", "Nan 2026-03-01"}, daysOf(users))
}

func TestATimeLayoutGivesADateALocalTimeOrAnInstant(t *testing.T) {
	for _, c := range []struct{ layout, value, want string }{
		{"%j of %Y", "060 of 2026", "a 2026-03-01"},
		{"%F%z", "2026-03-01+0900", "a 2026-03-01"},
		{"%I:%M %p, %d %B %Y", "11:30\u202fpm,  1 March 2026", "a 2026-03-01"},
		{"%d/%b/%Y:%T %z", "01/Mar/2026:11:00:00 -0500", "a 2026-03-02"},
		{"%a, %d %b %Y %T %Z", "Sun, 01 Mar 2026 16:00:00 GMT", "a 2026-03-02"},
		{"%Y%m%dT%H%M%SZ", "20260301T160000Z", "a 2026-03-02"},
		{"@%s", "@1772380800", "a 2026-03-02"},
		{"%F %R %Z", "2026-03-01 16:00 CST", "names the zone CST"},
		{"%d %b %Y", "30 Feb 2026", "is not a day in the calendar"},
		{"%d %b %Y", "2026-03-01", "does not fit --time-layout"},
	} {
		users, bad, err := read(t, importer.ReadLog, "uid;day\na;"+c.value, options{TimeLayout: c.layout})
		require.NoError(t, err, c.layout)
		results := append(daysOf(users), bad...)
		require.Len(t, results, 1, c.layout)
		assert.Contains(t, results[0], c.want, c.layout)
	}
}

func TestADateAndATimeOfDayAreReadTogether(t *testing.T) {
	for _, file := range []struct {
		read    reader
		text    string
		options options
	}{
		{read: importer.ReadLog, text: "uid,Time,Date\na,16:00Z,2026-03-01"},
		{importer.ReadLog, `{"uid":"a","date":"2026-03-01","time":"16:00:00Z"}`, options{JSONLines: true}},
		{importer.ReadLog, "uid,Tag,Uhr\na,1.3.26,1600Z", options{TimeColumn: "Tag", ClockColumn: "Uhr", TimeLayout: "%d.%m.%y %H%M%z"}},
		{read: importer.ReadStreaks, text: "uid,last_checkin_date,last_checkin_time,streak\na,2026-03-01,16:00Z,1"},
	} {
		users, bad, err := read(t, file.read, file.text, file.options)
		require.NoError(t, err, file.text)
		assert.Empty(t, bad)
		assert.Equal(t, []string{"a 2026-03-02"}, daysOf(users), file.text)
	}
}

func TestManyUsersKeepTheirOwnRows(t *testing.T) {
	const users = 9000
	var text strings.Builder
	var want []string
	text.WriteString("uid,day\n")
	for _, day := range []string{"3/1/2026", "5/31/2026"} {
		for i := range users {
			fmt.Fprintf(&text, "user-%05d,%s\n", i*7919%users, day)
		}
	}
	for i := range users {
		want = append(want, fmt.Sprintf("user-%05d 2026-03-01", i), fmt.Sprintf("user-%05d 2026-05-31", i))
	}
	file, err := importer.ReadLog(strings.NewReader(text.String()), options{Now: now})
	require.NoError(t, err)
	assert.Equal(t, want, daysOf(merge(t, file)))
}
