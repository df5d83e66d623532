package layout

import (
	"encoding/binary"
	"strconv"
	"strings"

	"daymark/checkin"
	"daymark/checkin/days"
)

// An open table is a sorted set in each partition, like a board's. Its members start with
// a stamp, the Unix milliseconds at which the score was reached, so that Redis puts equal
// scores in that order. A cohort is small enough to be ranked from its users' records, so
// its stamps and scores are all 0, and only a user's first score writes to it. The rest of a
// period's keys lie in the program's first partition.

// StampWidth is the number of bytes before the user's id in a member of a table.
const StampWidth = 6

// Stamped returns a member of a table.
func Stamped(stamp int64, userID string) string {
	return string(binary.BigEndian.AppendUint64(nil, uint64(stamp))[8-StampWidth:]) + userID
}

// StampOf returns the stamp of a member of a table.
func StampOf(member string) int64 {
	var stamp [8]byte
	copy(stamp[8-StampWidth:], member)
	return int64(binary.BigEndian.Uint64(stamp[:]))
}

// Round names one period of one contest.
type Round struct {
	Contest checkin.ContestID
	Period  days.Day
}

func (r Round) String() string { return contestField(r.Contest) + ":" + DayField(r.Period) }

func contestField(id checkin.ContestID) string { return strconv.FormatInt(int64(id), 36) }

func parseContest(field string) checkin.ContestID {
	id, _ := strconv.ParseInt(field, 36, 64)
	return checkin.ContestID(id)
}

// Table returns the set of one of the round's open tables.
func (r Round) Table(table checkin.Table) Set {
	return Set{Kind: Tables, Contest: r.Contest, Board: checkin.Board{Day: r.Period}, Group: string(table)}
}

// parseContestSet is parseSet for Tables and Waiting.
func parseContestSet(kind SetKind, rest string) Set {
	contest, rest, _ := strings.Cut(rest, ":")
	if kind == Waiting {
		return Set{Kind: kind, Contest: parseContest(contest)}
	}
	day, table, _ := strings.Cut(rest, ":")
	period, _ := strconv.ParseInt(day, 10, 32)
	return Round{parseContest(contest), days.Day(period)}.Table(checkin.Table(table))
}

// GroupsKey is a sorted set of the groups that have a table, all with the score 0.
func (p Partition) GroupsKey(r Round) string { return string(p) + "groups:" + r.String() }

// SeatsKey is a hash of three numbers for each tier: N is its last cohort, N:last the seats
// that are taken in that one, and N:all those in all of them.
func (p Partition) SeatsKey(r Round) string { return string(p) + "seats:" + r.String() }

// LatestSeatsKey is a hash of the cohorts that users were given a short while ago, by LatestSeatField.
func (p Partition) LatestSeatsKey(r Round) string { return string(p) + "seat:" + r.String() }

// LatestSeatField holds no id, so an erasure can leave it.
func LatestSeatField(tier int, userID string) string { return Digest(strconv.Itoa(tier), userID) }

// TermsField holds the Terms that a period was closed by, as JSON. No table has a control character in its name.
const TermsField = "\tterms"

// ResultsKey is a hash of each FinalTable, by the table's name, and of TermsField.
func (p Partition) ResultsKey(r Round) string { return string(p) + "results:" + r.String() }

// PaidKey is a set of the tables whose users have all been placed. A backup leaves it
// out, so that a restore goes through a period that was closing once more.
func (p Partition) PaidKey(r Round) string { return string(p) + "paid:" + r.String() }

// ContestOf returns the contest that a key belongs to, given its name, or 0 for none.
func ContestOf(name string) checkin.ContestID {
	switch first, rest, _ := strings.Cut(name, ":"); first {
	case string(Tables), string(Waiting), "groups", "seats", "results", "paid":
		field, _, _ := strings.Cut(rest, ":")
		return parseContest(field)
	default:
		return 0
	}
}

// contestMembers adds a record's members of a contest's sets, from the first unpaid period on.
func contestMembers(members []Member, userID string, r *checkin.Record, kept KeptBoard) []Member {
	waits := false
	for _, entry := range r.Contestant(kept.Contest).Entries {
		switch {
		case entry.Period < kept.Day:
		case !entry.Seated:
			waits = true
		case entry.Score > 0 && !r.OffBoards():
			set := Round{kept.Contest, entry.Period}.Table(entry.Table)
			member := Member{Set: set, Text: Stamped(0, userID)}
			if !kept.League {
				member.Text = Stamped(entry.ReachedAt.UnixMilli(), userID)
				member.Score = float64(-entry.Score) + Fraction(member.Text)
			}
			members = append(members, member)
		}
	}
	if waits {
		members = append(members, Member{Set: Set{Kind: Waiting, Contest: kept.Contest}, Text: userID})
	}
	return members
}
