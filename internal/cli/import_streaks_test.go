package cli_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/apitest"
)

// mariaDB starts a server on a socket of its own, and returns what
// mysql --batch prints for some statements.
func mariaDB(t *testing.T) func(statements string) string {
	t.Helper()
	for _, program := range []string{"mariadbd", "mariadb-install-db", "mariadb"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not on PATH", program)
		}
	}
	// t.TempDir can be too long a path for a socket.
	dir, err := os.MkdirTemp("", "mariadb") //nolint:usetesting
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	account, err := user.Current()
	require.NoError(t, err)
	flags := []string{"--no-defaults", "--datadir=" + filepath.Join(dir, "data"), "--user=" + account.Username, "--innodb-log-file-size=4M"}
	socket := "--socket=" + filepath.Join(dir, "socket")

	output, err := exec.Command("mariadb-install-db", append(flags, "--skip-test-db")...).CombinedOutput()
	require.NoError(t, err, string(output))
	server := exec.CommandContext(t.Context(), "mariadbd", append(flags, socket, "--skip-networking", "--skip-grant-tables")...)
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })

	run := func(statements string) ([]byte, error) {
		client := exec.Command("mariadb", "--no-defaults", "--protocol=socket", socket, "--batch", "--default-character-set=utf8mb4")
		client.Stdin = strings.NewReader(statements)
		return client.CombinedOutput()
	}
	require.Eventually(t, func() bool { _, err := run("SELECT 1"); return err == nil }, time.Minute, 50*time.Millisecond)
	return func(statements string) string {
		output, err := run(statements)
		require.NoError(t, err, string(output))
		return string(output)
	}
}

func TestAMariaDBTableKeepsItsStreaks(t *testing.T) {
	site, mysql := apitest.Redis(t), mariaDB(t)
	ids := []string{"1", "007", "7", `CORP\tom`, `"quoted"`, `o'brien, jr`, "小明", "lapsed"}

	var script strings.Builder
	script.WriteString(`CREATE DATABASE app CHARACTER SET utf8mb4; USE app;
		CREATE TABLE user_checkin (user_id VARCHAR(64) PRIMARY KEY, note TEXT, last_checkin_time DATETIME(3), checkin_count INT, points INT);
		INSERT INTO user_checkin (user_id, note) VALUES ('never', '"one\ttwo\nthree');`)
	random := rand.New(rand.NewPCG(1, 2))
	last := time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC)
	for day := last.AddDate(0, 0, -200); !day.After(last); day = day.AddDate(0, 0, 1) {
		for i, id := range ids {
			if day.Before(last) && random.IntN(40) < i || id == "lapsed" && day.Month() > time.April {
				continue
			}
			fmt.Fprintf(&script, `INSERT INTO user_checkin VALUES (X'%x', NULL, '%s', 1, NULL) ON DUPLICATE KEY UPDATE
				checkin_count = IF(DATEDIFF(VALUES(last_checkin_time), last_checkin_time) = 1, checkin_count + 1, 1),
				last_checkin_time = VALUES(last_checkin_time);`, id, day.Add(time.Duration(random.IntN(20*60))*time.Minute).Format(time.DateTime))
		}
	}
	mysql(script.String())

	output := mustImport(t, site, mysql("SELECT * FROM app.user_checkin"), "import-streaks", "-", "--time-zone", "Asia/Shanghai")
	assert.Contains(t, output.Stdout, fmt.Sprintf("Users       %d\n", len(ids)))

	server := site.ServeAt(t, movingDay)
	for _, id := range ids {
		count := strings.Fields(mysql(fmt.Sprintf("SELECT checkin_count FROM app.user_checkin WHERE user_id = X'%x'", id)))[1]
		current := count
		if id == "lapsed" {
			current = "0"
		}
		assert.JSONEq(t, fmt.Sprintf(`{"user": {"firstDayUnknown": true, "streak": {"current": %s, "longest": %s}}}`, current, count),
			server.Do(t, `query($id: ID!) { user(userId: $id) { firstDayUnknown streak { current longest } } }`, apitest.Vars{"id": id}), id)
	}
}
