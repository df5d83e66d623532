package importer_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"daymark/checkin"
	"daymark/internal/importer"
)

var now = time.Date(2026, time.June, 1, 12, 0, 0, 0, time.UTC)

type reader func(io.Reader, importer.FileOptions) (*importer.File, error)

// merge applies a source to new users of a program in Shanghai.
func merge(t *testing.T, source importer.Source) (users []*checkin.User) {
	t.Helper()
	program := checkin.NewProgram("default")
	program.TimeZone = "Asia/Shanghai"
	require.NoError(t, source.Each(t.Context(), func(found importer.User) error {
		user, err := checkin.NewUser(found.ID, checkin.Record{}, &program, now)
		for _, doubt := range found.Borderline {
			found.Past.Entries = append(found.Past.Entries, doubt.Entry)
		}
		for done := false; !done && err == nil; {
			_, done, err = user.Import(found.Past)
		}
		users = append(users, user)
		return err
	}))
	return users
}

// daysOf lists every day as "id date", with its state unless it is a check-in.
func daysOf(users []*checkin.User) (days []string) {
	for _, user := range users {
		for day := range user.CheckedIn.Union(user.MadeUp).Union(user.Frozen).Union(user.Excused).All() {
			days = append(days, strings.TrimSuffix(user.UserID+" "+day.String()+" "+string(user.State(day)), " CHECKED_IN"))
		}
	}
	return days
}

// read gives the text a byte at a time, so that every line end is split too.
func read(t *testing.T, readFile reader, text string, options importer.FileOptions) (users []*checkin.User, bad []string, err error) {
	t.Helper()
	options.Now, options.Report = now, func(row importer.BadRow) { bad = append(bad, row.String()) }
	file, err := readFile(iotest.OneByteReader(strings.NewReader(text)), options)
	if err != nil {
		return nil, bad, err
	}
	return merge(t, file), bad, nil
}

func encode(t *testing.T, to encoding.Encoding, text string) string {
	t.Helper()
	encoded, err := to.NewEncoder().String(text)
	require.NoError(t, err)
	return encoded
}

func TestLogsAsPeopleSaveThemReadAsTheCleanOne(t *testing.T) {
	const clean = "user_id,date\n007,2026-03-01\n小明,2026-03-14\n"
	tabs := strings.ReplaceAll(clean, ",", "\t")
	for name, file := range map[string]struct {
		text    string
		options importer.FileOptions
	}{
		"clean":                        {text: clean},
		"semicolons":                   {text: strings.ReplaceAll(clean, ",", ";")},
		"tabs":                         {text: tabs},
		"bars":                         {text: strings.ReplaceAll(clean, ",", "|")},
		"CRLF":                         {text: strings.ReplaceAll(clean, "\n", "\r\n")},
		"CR":                           {text: strings.ReplaceAll(clean, "\n", "\r")},
		"no last line end":             {text: strings.TrimSpace(clean)},
		"byte-order mark":              {text: "\ufeff" + clean},
		"Excel's Unicode text":         {text: encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), tabs)},
		"UTF-16 without a mark":        {encode(t, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), clean), importer.FileOptions{Encoding: "UTF-16BE"}},
		"GBK":                          {encode(t, simplifiedchinese.GBK, clean), importer.FileOptions{Encoding: "GBK"}},
		"a mark beats --encoding":      {"\ufeff" + clean, importer.FileOptions{Encoding: "GBK"}},
		"a title":                      {text: "sep=,\n\"Check-ins; March, 2026\nby user_id,,\n\n" + clean},
		"empty rows":                   {text: "user_id,date\n\n007,2026-03-01\n , \n  \n小明,2026-03-14\n,,\n"},
		"spaces":                       {text: " User ID , DATE \n \"007\" , 2026-03-01\n\u3000小明\u00a0, \" 2026-03-14 \"\n"},
		"empty and other columns":      {text: "id\t\tcreated_at\tuserId\t\n1\t\t2026-03-01\t007\t\n2\t\t2026-03-14\t小明\t\n"},
		"the more telling time":        {text: "created_at,uid,checkin_time\n2026-05-05,007,2026-03-01\n2026-05-05,小明,2026-03-14\n"},
		"chosen columns":               {"user_id,用户,日期\n1,007,2026-03-01\n2,小明,2026-03-14\n", importer.FileOptions{UserColumn: "用户", TimeColumn: "日期"}},
		"repeated rows":                {text: clean + "007,2026-03-01 23:59\n"},
		"two files joined":             {text: "\ufeffuser_id,date\n007,2026-03-01\n\ufeffuser_id,date\n小明,2026-03-14\n"},
		"lines inside quotes":          {text: "note,user_id,date\n\"a,\r\n\"\"b\"\"\n\nc\",007,2026-03-01\n,小明,2026-03-14\n"},
		"lines inside quotes and tabs": {text: "note\tuser_id\tdate\n\"a\nb\"\t007\t2026-03-01\n\t小明\t2026-03-14\n"},
		"quotes in bare values":        {text: "note,user_id,date\n5\" disk,007,2026-03-01\n\"Bob\" said,小明,2026-03-14\n"},
		"stray quotes between tabs":    {text: "user_id\tdate\tnote\n007\t2026-03-01\t\"a\n小明\t2026-03-14\tb\"\n"},
		"a later row shows mdy":        {text: "user_id,date\n007,3/1/2026\n小明,3/14/2026\n"},
		"a later row shows dmy":        {text: "user_id,date\n007,01.03.2026 08:00\n小明,14.03.2026 08:00\n"},
		"years of two digits":          {"user_id,date\n007,1/3/26\n小明,14-Mar-26\n", importer.FileOptions{DateOrder: importer.DayFirst}},
		"states in any spelling":       {text: "user_id,date,State\n007,2026-03-01,Checked in\n小明,2026-03-14\n"},
		"bad bytes in other columns":   {text: "user_id,date,note\n007,2026-03-01,\xe9\n小明,2026-03-14,\n"},
	} {
		t.Run(name, func(t *testing.T) {
			users, bad, err := read(t, importer.ReadLog, file.text, file.options)
			require.NoError(t, err)
			assert.Empty(t, bad)
			assert.Equal(t, []string{"007 2026-03-01", "小明 2026-03-14"}, daysOf(users))
		})
	}
}

func TestTimesAreDatedInTheUsersZone(t *testing.T) {
	for day, values := range map[string][]string{
		"2026-03-01": {
			"2026-03-01", "20260301", "20260301.0", "2026/3/1", "2026.03.01", "2026年3月1日", "1 Mar 2026", "01-MAR-2026", "March 1, 2026",
			"2026-03-01 23:59:59", "2026-03-01 23:59:59.999999", "2026-03-01T0:00", "2026/3/1 11:59 PM", "Mar 1, 2026, 12:00:00\u202fam",
			"20260301235959", "202603012359", "20260301 23:59",
			"2026-03-01T15:59:59Z", "2026-02-28t16:00:00z", "2026-03-02T00:59:59+09:00", "1772380799", "1772380799.999", "1772380799999",
			"1772380799999999", "1772380799999999999",
		},
		"2026-03-02": {
			"2026-03-01T16:00:00Z", "2026-03-01 16:00:00+00", "2026-03-01 11:00:00 -0500", "2026-03-01 16:00:00 UTC",
			"2026-03-01 16:00:00.5 +0000 UTC", "1772380800", "1772380800000", "1772380800000000", "1772380800000000000",
		},
		"2026-03-03": {"3/3/2026"},
		"1997-01-01": {"852076800", "852076800000", "852076800000000", "852076800000000000"},
	} {
		for _, value := range values {
			users, bad, err := read(t, importer.ReadLog, "user_id;date\na;"+value, importer.FileOptions{})
			require.NoError(t, err, value)
			assert.Empty(t, bad)
			assert.Equal(t, []string{"a " + day}, daysOf(users), value)
		}
	}
}

func TestABadRowIsNamedAndTheRestAreRead(t *testing.T) {
	for row, want := range map[string]string{
		"a,2026-02-30":                           `line 3, column date: "2026-02-30" is not a day in the calendar`,
		"a,13/13/2026":                           `is not a day in the calendar`,
		"a,yesterday":                            `"yesterday" is not a date or time`,
		"a":                                      `line 3: "a" ends before the column date`,
		"a,":                                     `line 3, column date: "" is not a date or time`,
		"a,2026-03-01 25:00":                     `is not a date or time`,
		"a,08:00":                                `is not a date or time`,
		"a,2026-03-01 08:00:00 CST":              `is not a date or time`,
		"a,17723808000000000":                    `is not a date or time`,
		"a,8h on 1 March":                        `describe any other form with --time-layout`,
		"a,9999999999999999999":                  `is not from 1970 to 2199`,
		"-,2026-03-01":                           `"-" is no user id`,
		"NaN,2026-03-01":                         `"NaN" is no user id`,
		"#N/A,2026-03-01":                        `"#N/A" is no user id`,
		"#REF!,2026-03-01":                       `"#REF!" is no user id`,
		"undefined,2026-03-01":                   `"undefined" is no user id`,
		"1e+05,2026-03-01":                       `is an id that a spreadsheet has rounded`,
		"a,46082":                                `looks like a spreadsheet's day number`,
		"a,1.77238E+12":                          `is a time that a spreadsheet has rounded`,
		"a,26/03/01":                             `has a year of two digits`,
		"a,1969-12-31":                           `is not from 1970 to 2199`,
		"a,9999-12-31":                           `is not from 1970 to 2199`,
		",2026-03-01":                            `line 3, column user_id: "" is no user id`,
		"NULL,2026-03-01":                        `"NULL" is no user id`,
		"1.50396E+11,2026-03-01":                 `is an id that a spreadsheet has rounded`,
		"Jos\xe9,2026-03-01":                     `name the file's with --encoding`,
		"a\x00,2026-03-01":                       `without control characters`,
		strings.Repeat("a", 129) + ",2026-03-01": `must have 1 to 128 bytes, not 129`,
		"a,2026-03-01,,maybe":                    `column first_day_unknown: "maybe" is not true or false`,
		"Smith, J,2026-03-01,FROZEN,true":        `has 5 values for 4 columns`,
	} {
		users, bad, err := read(t, importer.ReadLog, "user_id,date,state,first_day_unknown\r\n\r\n"+row+"\nb,2026-03-01\n", importer.FileOptions{})
		require.NoError(t, err, row)
		require.Len(t, bad, 1, row)
		assert.Contains(t, bad[0], want)
		assert.Equal(t, []string{"b 2026-03-01"}, daysOf(users), row)
	}
}

func TestAFileThatCannotBeReadSafelyIsRefusedWhole(t *testing.T) {
	for _, file := range []struct {
		text    string
		options importer.FileOptions
		want    string
	}{
		{text: "\n \n", want: "the file is empty"},
		{text: "Report\nId,ActivityDay\n1,2026-03-01\n", want: `name it with --user-column; no column is named date or the like: name it with --time-column; line 2 has ["Id" "ActivityDay"]`},
		{"user_id,date\n", importer.FileOptions{TimeColumn: "when"}, `no column is named "when" (--time-column)`},
		{"user_id,date\n", importer.FileOptions{UserColumn: "date"}, `the column "date" cannot be read as two things`},
		{text: "user_id,date,Date\n", want: `two columns are named "date"`},
		{text: "user_id date\n", want: "must be text with commas, semicolons, tabs or |"},
		{text: "u\x00i\x00d\x00,\x00d\x00a\x00y\x00", want: "--encoding"},
		{"user_id,date\n", importer.FileOptions{Encoding: "klingon"}, `"klingon" is not an encoding`},
		{text: "user_id,date\na,2026-03-14\na,3/1/2026\n", want: `line 3, column date: "3/1/2026" can be month/day/year or day/month/year, and no row settles it: pass --date-format`},
		{text: "user_id,date\na,3/14/2026\na,14/3/2026\n", want: `line 3: the file has both month/day/year ("3/14/2026") and day/month/year ("14/3/2026")`},
		{text: "user_id,date,note\na,2026-03-01,\"oops\nb,2026-03-01,\n", want: "line 2 opens a quote that is not closed"},
		{text: "user_id,date,note\na,2026-03-01,\"oops\nb,2026-03-01,\"fine\"\n", want: "line 2 opens a quote that is not closed"},
	} {
		_, _, err := read(t, importer.ReadLog, file.text, file.options)
		assert.ErrorContains(t, err, file.want)
	}
}

func TestAChosenOrderMakesTheOtherABadRow(t *testing.T) {
	users, bad, err := read(t, importer.ReadLog, "user_id,date\na,3/1/2026\na,3/14/2026\n", importer.FileOptions{DateOrder: importer.DayFirst})
	require.NoError(t, err)
	assert.Equal(t, []string{`line 3, column date: "3/14/2026" is not a day in the calendar as day/month/year`}, bad)
	assert.Equal(t, []string{"a 2026-01-03"}, daysOf(users))
}

func TestAFailedReadIsNotTheEndOfTheFile(t *testing.T) {
	const start = "user_id,date\na,2026-03-1"
	_, err := importer.ReadLog(io.MultiReader(strings.NewReader(start), iotest.ErrReader(io.ErrClosedPipe)), importer.FileOptions{})
	require.ErrorIs(t, err, io.ErrClosedPipe)

	_, err = importer.ReadLog(strings.NewReader(start+strings.Repeat("0", 2<<20)), importer.FileOptions{})
	require.EqualError(t, err, "line 2 is longer than the limit of 1 MiB")
}
