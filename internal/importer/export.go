package importer

import (
	"bufio"
	"io"
	"strconv"
	"strings"

	"daymark/checkin"
)

// LogWriter writes users' days as the log that ReadLog reads back.
type LogWriter struct{ out *bufio.Writer }

// NewLogWriter starts a log with its header.
func NewLogWriter(out io.Writer) *LogWriter {
	w := &LogWriter{bufio.NewWriterSize(out, 64<<10)}
	_, _ = w.out.WriteString("user_id,date,state,first_day_unknown\n") // A bufio.Writer keeps its error.
	return w
}

// Write adds a user's days, oldest first.
func (w *LogWriter) Write(user *checkin.User) error {
	id := escapeID(user.UserID)
	// encoding/csv would leave a semicolon bare, and many spreadsheets start a
	// new cell there, which could be a formula.
	if strings.ContainsAny(id, `",;`) {
		id = `"` + strings.ReplaceAll(id, `"`, `""`) + `"`
	}
	unknown := strconv.FormatBool(user.FirstDayUnknown)
	for day := range user.CheckedIn.Union(user.MadeUp).Union(user.Frozen).Union(user.Excused).All() {
		if _, err := w.out.WriteString(id + "," + day.String() + "," + string(user.State(day)) + "," + unknown + "\n"); err != nil {
			return err
		}
	}
	return nil
}

// Flush ends the log.
func (w *LogWriter) Flush() error { return w.out.Flush() }
