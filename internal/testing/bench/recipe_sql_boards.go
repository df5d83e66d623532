package main

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"daymark/checkin/days"
)

// sqlWithBoards is the SQL recipe with an index for each ranking, a row for the day
// and an outbox row. A stored procedure makes its transaction one round trip.
type sqlWithBoards struct {
	db   *sql.DB
	call *sql.Stmt
}

var sqlWithBoardsSchema = []string{
	`CREATE TABLE streaks (
		user_id BIGINT PRIMARY KEY, last_day DATE NOT NULL, streak INT NOT NULL, longest INT NOT NULL,
		total INT NOT NULL, month INT NOT NULL, month_days INT NOT NULL, points INT NOT NULL,
		INDEX (streak), INDEX (longest), INDEX (total), INDEX (month, month_days), INDEX (points))`,
	`CREATE TABLE days (
		day DATE, user_id BIGINT, arrived INT NOT NULL, PRIMARY KEY (day, user_id), INDEX (day, arrived))`,
	`CREATE TABLE outbox (
		id BIGINT AUTO_INCREMENT PRIMARY KEY, user_id BIGINT NOT NULL, day DATE NOT NULL, streak INT NOT NULL)`,
	`CREATE PROCEDURE check_in(who BIGINT, today DATE, arrived INT)
	BEGIN
		DECLARE previous DATE;
		DECLARE run INT;
		DECLARE this_month INT DEFAULT EXTRACT(YEAR_MONTH FROM today);
		START TRANSACTION;
		SELECT last_day, streak INTO previous, run FROM streaks WHERE user_id = who FOR UPDATE;
		IF previous IS NULL OR previous < today THEN
			SET run = IF(previous = today - INTERVAL 1 DAY, run + 1, 1);
			IF previous IS NULL THEN
				INSERT INTO streaks VALUES (who, today, 1, 1, 1, this_month, 1, 1);
			ELSE
				UPDATE streaks SET last_day = today, streak = run, longest = GREATEST(longest, run), total = total + 1,
					month_days = IF(month = this_month, month_days + 1, 1), month = this_month, points = points + 1
					WHERE user_id = who;
			END IF;
			INSERT INTO days VALUES (today, who, arrived);
			INSERT INTO outbox (user_id, day, streak) VALUES (who, today, run);
		END IF;
		COMMIT;
		SELECT run;
	END`,
}

func (l *lab) sqlWithBoards(db *sql.DB) sqlWithBoards {
	for _, statement := range sqlWithBoardsSchema {
		got(db.ExecContext(l.ctx, statement))
	}
	return sqlWithBoards{db, got(db.PrepareContext(l.ctx, "CALL check_in(?, ?, ?)"))}
}

func (r sqlWithBoards) checkIn(ctx context.Context, user person, now time.Time) (streak int, err error) {
	err = r.call.QueryRowContext(ctx, user.number, now.Format(time.DateOnly), sinceMidnight(now)).Scan(&streak)
	return streak, err
}

// seed leaves the past days out, which can only help the recipe.
func (r sqlWithBoards) seed(ctx context.Context, p population) error {
	return insertEach(ctx, r.db, "streaks", p, func(user person) string {
		record := &user.record
		last := record.CheckedIn.Span().To
		return fmt.Sprintf("(%d, '%s', %d, %d, %d, %s, %d, %d)", user.number, last, record.LastStreak(), record.LongestStreak(),
			record.TotalDays(), noonOf(last).Format("200601"), record.CountIn(days.MonthOf(last)), record.PointsEarned)
	})
}
