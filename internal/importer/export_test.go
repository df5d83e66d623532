package importer_test

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/importer"
)

func export(t *testing.T, users ...*checkin.User) string {
	t.Helper()
	var out strings.Builder
	log := importer.NewLogWriter(&out)
	for _, user := range users {
		require.NoError(t, log.Write(user))
	}
	require.NoError(t, log.Flush())
	return out.String()
}

func checkedInOnce(id string) *checkin.User {
	user := &checkin.User{UserID: id}
	user.CheckedIn = days.Of(days.Date(2026, 3, 1))
	return user
}

func TestAnExportReadsBackAsItself(t *testing.T) {
	const log = "user_id,date,state,first_day_unknown\n" +
		"a,2026-03-01,CHECKED_IN,true\na,2026-03-02,FROZEN,true\na,2026-03-03,MADE_UP,true\na,2026-03-04,EXCUSED,true\n" +
		"b,2026-06-02,CHECKED_IN,false\n"
	users, _, err := read(t, importer.ReadLog, log, importer.FileOptions{})
	require.NoError(t, err)
	assert.Equal(t, log, export(t, users...))
}

func TestIDsAreEscapedOnlyWhereTheyMustBe(t *testing.T) {
	for id, cell := range map[string]string{
		"007": "007", "o'brien": "o'brien", "dogs'": "dogs'",
		"=1+1": "'=1+1", "+4912": "'+4912", "-1": "'-1", "@me": "'@me", "'tis": "''tis", "='": "'=''",
		" a": "' a", "a ": "'a '", "NULL": "'NULL", "NaN": "'NaN", "11.0": "'11.0", "1E+10": "'1E+10", "a;=1": `"a;=1"`, `a,"b"`: `"a,""b"""`,
	} {
		assert.Contains(t, export(t, checkedInOnce(id)), "\n"+cell+",2026-03-01,")
	}

	users, _, err := read(t, importer.ReadLog, "user_id,date\n'tis,2026-03-01\n'a',2026-03-01\n", importer.FileOptions{})
	require.NoError(t, err)
	assert.Equal(t, []string{"'a' 2026-03-01", "'tis 2026-03-01"}, daysOf(users), "no export would have written these")
}

func TestEveryShortIDOfAwkwardSignsSurvivesTheRoundTrip(t *testing.T) {
	ids := []string{""}
	for i := 0; len([]rune(ids[i])) < 4; i++ {
		for _, sign := range "aN'\"=, \\\u00a0\ufeff\ufffd" {
			ids = append(ids, ids[i]+string(sign))
		}
	}
	var users []*checkin.User
	for _, id := range slices.Sorted(slices.Values(ids[1:])) {
		users = append(users, checkedInOnce(id))
	}
	log := export(t, users...)

	back, bad, err := read(t, importer.ReadLog, log, importer.FileOptions{})
	require.NoError(t, err)
	require.Empty(t, bad)
	require.Equal(t, daysOf(users), daysOf(back))

	rows, err := csv.NewReader(strings.NewReader(log)).ReadAll()
	require.NoError(t, err)
	require.Len(t, rows, len(ids))
	for _, row := range rows {
		require.NotRegexp(t, `^[\s\x{a0}=]`, row[0])
	}
}
