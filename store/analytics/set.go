package analytics

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store/internal/layout"
)

// operator is a BITOP operation. NOT is not one: it would also flip the bits
// that belong to nobody.
type operator string

const (
	opAnd operator = "AND"
	opOr  operator = "OR"
	opXor operator = "XOR"
)

// userSet is a set of users, as a formula over the stored bitmaps. Formulas
// that share a *userSet share the work of computing it.
type userSet struct {
	op operator
	// With a family, the set combines that family's bitmaps of days, or is the
	// bitmap of a tag. Without one it combines its operands.
	family layout.Family
	tag    checkin.TagID
	// days spans all the days that the formula names.
	days days.Range
	// A set with a family may have operands too, as another way to compute it.
	operands []*userSet
	// dated is set if each user in the set has checked in on one of days. A
	// check-in on any other day then cannot change the set.
	dated bool
	// passes is how many bitmaps are read or written to compute the set alone.
	passes int
	// digest, if set, stands for the formula.
	digest string
}

// noDays is the range that adds nothing to a span.
var noDays = days.Range{From: days.Max, To: days.Min}

var everyone = &userSet{family: layout.EveryoneBitmap, days: noDays, passes: 1}

func tagged(tag checkin.TagID) *userSet {
	return &userSet{family: layout.TagBitmaps, tag: tag, days: noDays, passes: 1}
}

func ofDays(op operator, f layout.Family, days days.Range) *userSet {
	return &userSet{op: op, family: f, days: days, dated: true, passes: days.Days() + 1}
}

func anyDay(days days.Range) *userSet       { return ofDays(opOr, layout.DayBitmaps, days) }
func everyDay(days days.Range) *userSet     { return ofDays(opAnd, layout.DayBitmaps, days) }
func firstCheckIn(days days.Range) *userSet { return ofDays(opOr, layout.FirstBitmaps, days) }

// combine takes at least one operand.
func combine(op operator, operands ...*userSet) *userSet {
	if len(operands) == 1 {
		return operands[0]
	}
	s := &userSet{op: op, days: noDays, operands: operands, passes: 1}
	dated := 0
	for _, operand := range operands {
		s.days = spanning(s.days, operand.days)
		s.passes += operand.passes + 1
		if operand.dated {
			dated++
		}
	}
	s.dated = dated == len(operands) || op == opAnd && dated > 0
	return s
}

// complement relies on every set being a part of everyone.
func complement(s *userSet) *userSet { return combine(opXor, everyone, s) }

func spanning(a, b days.Range) days.Range {
	return days.Range{From: min(a.From, b.From), To: max(a.To, b.To)}
}

// stored reports whether the set is a single bitmap that Redis holds.
func (s *userSet) stored() bool { return s.family != "" && (!s.dated || s.days.Days() == 1) }

// bitmap names the bitmap of a set that is stored.
func (s *userSet) bitmap() layout.Bitmap {
	if s.dated {
		return layout.Bitmap{Family: s.family, Day: s.days.From}
	}
	return layout.Bitmap{Family: s.family, Tag: s.tag}
}

// halves returns two sets that s.op combines to s, which must not be stored.
func (s *userSet) halves() (*userSet, *userSet) {
	if s.family == "" {
		middle := len(s.operands) / 2
		return combine(s.op, s.operands[:middle]...), combine(s.op, s.operands[middle:]...)
	}
	middle := s.days.From + days.Day(s.days.Days()/2)
	return ofDays(s.op, s.family, days.Range{From: s.days.From, To: middle - 1}),
		ofDays(s.op, s.family, days.Range{From: middle, To: s.days.To})
}

// String is the formula: two sets with the same one hold the same users.
func (s *userSet) String() string {
	var terms []string
	switch {
	case s.digest != "":
		return s.digest
	case s.family == "":
		for _, operand := range s.operands {
			terms = append(terms, operand.String())
		}
	case s.dated:
		terms = []string{string(s.family), layout.DayField(s.days.From), layout.DayField(s.days.To)}
	case s.family == layout.TagBitmaps:
		terms = []string{string(s.family), strconv.Itoa(int(s.tag))}
	default:
		// The text is a part of the cursors that callers hold, so it must not change.
		terms = []string{string(s.family), layout.DayField(days.Min), layout.DayField(days.Max)}
	}
	return string(s.op) + "(" + strings.Join(terms, " ") + ")"
}

// abbreviated returns the same set with a short formula. It is for a set that
// goes into thousands of others, each of which would repeat a long one.
func (s *userSet) abbreviated() *userSet {
	short, sum := *s, sha256.Sum256([]byte(s.String()))
	short.digest = hex.EncodeToString(sum[:16])
	return &short
}

// holds works the formula out for one user, from their record's index entries.
func (s *userSet) holds(index layout.Index) bool {
	if s.stored() {
		return index.Has(s.bitmap())
	}
	held, of := 0, len(s.operands)
	if s.family != "" {
		held, of = index.Count(s.family, s.days), s.days.Days()
	} else {
		for _, operand := range s.operands {
			if operand.holds(index) {
				held++
			}
		}
	}
	switch s.op {
	case opAnd:
		return held == of
	case opXor:
		return held%2 == 1
	default:
		return held > 0
	}
}
