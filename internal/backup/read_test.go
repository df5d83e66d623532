package backup_test

import (
	"log/slog"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin/clock"
	"daymark/internal/backup"
	"daymark/internal/embedded"
	"daymark/internal/testing/storetest"
	"daymark/store"
)

func refusal(t *testing.T, text string) error {
	b, err := backup.OpenStream(t.Context(), strings.NewReader(text))
	if err == nil {
		require.NoError(t, b.Close())
	}
	return err
}

func TestEveryCutAndEveryAlteredByteIsRefused(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	text := golden(t, "v1.backup")
	require.NoError(t, refusal(t, text))
	for i := range len(text) {
		require.Error(t, refusal(t, text[:i]), "cut at %d", i)
		require.Error(t, refusal(t, text[:i]+string(text[i]^0x20)+text[i+1:]), "altered at %d", i)
	}
	left, err := os.ReadDir(temporary)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestARefusalNamesItsCause(t *testing.T) {
	text := golden(t, "v1.data")
	body := unsealed(text)
	first := func(pattern string) string { return regexp.MustCompile(pattern).FindString(body) }
	// edited has a checksum that matches, as if a script had written the file.
	edited := func(pattern, replacement string) string {
		return sealed(strings.Replace(body, first(pattern), replacement, 1))
	}
	const ada, program = `\{"user":"ada".*\n`, `\{"program".*\n`
	require.Equal(t, text, sealed(body))

	for _, c := range []struct{ text, cause string }{
		{"", "not a Daymark backup"},
		{"user_id,date\nada,2026-03-01\n", "not a Daymark backup"},
		{body, "cut short"},
		{text[:len(text)/2], "cut short"},
		{text + "\n", "follows the checksum"},
		{strings.Replace(text, first(ada), "", 1), "the count or the checksum"},
		{strings.ReplaceAll(text, "\n", "\r\n"), "the count or the checksum"},
		{edited(`"version":1`, `"version":4`), "version 4, and this release reads up to 3: upgrade Daymark"},
		{edited(ada, first(ada)+first(ada)), `user "ada" comes twice in program "default"`},
		{edited(ada, `{"user":"ada","record":"AQ=="}`+"\n"), `user "ada": the user record is damaged`},
		{edited(ada, `{"user":"ada","record":"AQAAAAAAAAAAAAA="}`+"\n"), "not one that Daymark writes"},
		{edited(`"user":"ada"`, `"user":"a\nb"`), "without control characters"},
		{edited(ada, "{}\n"), "user: must have"},
		{edited(ada, strings.Repeat(" ", 17<<20)+"\n"), "longer than 16 MB"},
		{edited(program, ""), "line 2 is damaged: no program comes before it"},
		{edited(program, first(program)+first(program)), `program "default" comes twice`},
		{edited(`"timeZone":"UTC"`, `"timeZone":"Mars"`), "line 2 is damaged: timeZone"},
		{edited(`"generation":"\w+"`, `"generation":"*"`), "cannot be the program's generation"},
		{edited(`"name":"events"`, `"name":"fence"`), `no kept key is named "fence"`},
		{edited(`"entryId":"\d+`, `"entryId":"9999999999999`), "cannot be the stream's next id"},
		{edited(`"partition":\d`, `"partition":2`), "no partition 2"},
	} {
		assert.ErrorContains(t, refusal(t, c.text), c.cause)
	}
}

func TestALogOrTagIDsThatNoSaveCouldLeaveAreRefused(t *testing.T) {
	body := unsealed(golden(t, "v2.data"))
	require.NoError(t, refusal(t, sealed(body)))
	for _, c := range []struct{ old, edited, cause string }{
		{`"number":1`, `"number":1,"restBefore":{"perWeek":7}`, "log[0]: restDaysPerWeek"},
		{`"days":{"from":"2026-03-03"`, `"days":{"from":"1990-03-03"`, "log[0]: to: from and to span"},
		{`"maxFreezes":2,"tagIds"`, `"maxFreezes":2,"milestones":[{"measure":"STREAK","days":0}],"tagIds"`, "log[0]: milestones[0].days"},
		{`"logEnd":1`, `"logEnd":-1`, "logEnd: is -1"},
		{`"lastTagId":1`, `"lastTagId":0`, `tagIds: "vip" needs an id`},
		{`"tags":["vip"]`, `"tags":[]`, "tagIds: does not match"},
	} {
		assert.ErrorContains(t, refusal(t, sealed(strings.Replace(body, c.old, c.edited, 1))), "line 2 is damaged: "+c.cause)
	}
}

// FuzzRestore seals each input, so that it gets past the checksum. Whatever is
// accepted must verify, and come out again as a sound backup.
func FuzzRestore(f *testing.F) {
	f.Add(unsealed(golden(f, "v1.backup")))
	f.Add(unsealed(golden(f, "v1.data")))
	f.Add(unsealed(golden(f, "v2.data")))
	f.Fuzz(func(t *testing.T, body string) {
		if refusal(t, sealed(body)) != nil {
			return
		}
		engine := embedded.New()
		defer engine.Close()
		s, err := store.New(engine.Client(), store.Options{Clock: clock.StoppedAt(storetest.Instant(t, goldenInstant)), Log: slog.New(slog.DiscardHandler)})
		require.NoError(t, err)
		defer s.Close()
		_, err = restore(t.Context(), s, sealed(body), 0)
		require.NoError(t, err)
		requireSound(t, s)
		require.NoError(t, refusal(t, written(t, s)))
	})
}
