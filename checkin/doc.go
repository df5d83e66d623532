// Package checkin holds Daymark's rules: programs, the user's record, streaks and
// rewards. It does no I/O and never reads a clock.
package checkin
