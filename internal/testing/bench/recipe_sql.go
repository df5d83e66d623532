package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	_ "github.com/go-sql-driver/mysql"

	"daymark/checkin/days"
	"daymark/internal/testing/mariadbtest"
)

// sqlRow is the usual SQL recipe: a row for each user with their last check-in
// and a count. Its statements are prepared, and each commits by itself.
type sqlRow struct {
	db                   *sql.DB
	read, insert, update *sql.Stmt
}

// mariaDB starts a server that syncs each commit.
func (l *lab) mariaDB() *sql.DB {
	server := got(mariadbtest.Start(l.tempDir(), "--innodb-flush-log-at-trx-commit=1", "--innodb-buffer-pool-size=512M"))
	l.cleanup(server.Kill)
	db := got(sql.Open("mysql", "root@tcp("+server.Addr()+")/"+mariadbtest.Database+"?parseTime=true"))
	l.cleanup(func() { _ = db.Close() })
	db.SetMaxIdleConns(clients)
	return db
}

// sqlRow makes the recipe's table.
func (l *lab) sqlRow(db *sql.DB) sqlRow {
	got(db.ExecContext(l.ctx, `CREATE TABLE user_checkin (
		user_id BIGINT PRIMARY KEY, last_checkin_time DATETIME NOT NULL, checkin_count INT NOT NULL)`))
	return sqlRow{
		db:     db,
		read:   got(db.PrepareContext(l.ctx, "SELECT last_checkin_time, checkin_count FROM user_checkin WHERE user_id = ?")),
		insert: got(db.PrepareContext(l.ctx, "INSERT INTO user_checkin VALUES (?, ?, 1)")),
		update: got(db.PrepareContext(l.ctx, "UPDATE user_checkin SET last_checkin_time = ?, checkin_count = ? WHERE user_id = ?")),
	}
}

func (r sqlRow) checkIn(ctx context.Context, user person, now time.Time) (count int, err error) {
	var last time.Time
	err = r.read.QueryRowContext(ctx, user.number).Scan(&last, &count)
	switch since := days.Date(now.Date()) - days.Date(last.Date()); {
	case errors.Is(err, sql.ErrNoRows):
		_, err = r.insert.ExecContext(ctx, user.number, now.Format(time.DateTime))
		return 1, err
	case err != nil || since == 0:
		return count, err
	case since == 1:
		count++
	default:
		count = 1
	}
	_, err = r.update.ExecContext(ctx, now.Format(time.DateTime), count, user.number)
	return count, err
}

func (r sqlRow) seed(ctx context.Context, p population) error {
	return insertEach(ctx, r.db, "user_checkin", p, func(user person) string {
		return fmt.Sprintf("(%d, '%s', %d)", user.number, user.record.LastCheckInAt.In(user.zone).Format(time.DateTime), user.record.LastStreak())
	})
}

// insertEach adds a row for each user to a table.
func insertEach(ctx context.Context, db *sql.DB, table string, p population, row func(person) string) error {
	rows := make([]string, len(p.ids))
	for user := range rows {
		rows[user] = row(p.person(user))
	}
	for some := range slices.Chunk(rows, 10_000) {
		if _, err := db.ExecContext(ctx, "INSERT INTO "+table+" VALUES "+strings.Join(some, ",")); err != nil {
			return err
		}
	}
	return nil
}
