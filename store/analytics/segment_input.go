package analytics

import (
	"slices"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/checkin/fault"
)

const (
	maxSegmentDepth = 32
	maxSegmentTerms = 500
)

// SegmentInput describes a set of users by exactly one of its fields.
type SegmentInput struct {
	AnyDay, EveryDay, FirstCheckIn *days.Range
	And, Or, Xor                   []SegmentInput
	Not                            *SegmentInput
	Tag                            *string
}

// parseSegment checks a description, and returns the set that it describes.
func parseSegment(program *checkin.Program, where SegmentInput) (*userSet, error) {
	parser := segmentParser{program: program}
	return parser.parse(where, 1)
}

type segmentParser struct {
	program *checkin.Program
	// terms counts the sets that have been read so far.
	terms int
}

func (p *segmentParser) parse(in SegmentInput, depth int) (*userSet, error) {
	given := []bool{in.AnyDay != nil, in.EveryDay != nil, in.FirstCheckIn != nil, in.Tag != nil, in.And != nil, in.Or != nil, in.Xor != nil, in.Not != nil}
	p.terms++
	switch {
	case depth > maxSegmentDepth:
		return nil, fault.Invalid("where", "is nested past the limit of %d levels: put sets side by side in one and, or or xor", maxSegmentDepth)
	case p.terms > maxSegmentTerms:
		return nil, fault.Invalid("where", "is over the limit of %d sets: join neighbouring days into ranges", maxSegmentTerms)
	case len(slices.DeleteFunc(given, func(is bool) bool { return !is })) != 1:
		return nil, fault.Invalid("where", "each set takes exactly one of anyDay, everyDay, firstCheckIn, tag, and, or, xor and not")
	case in.AnyDay != nil:
		return anyDay(*in.AnyDay), in.AnyDay.Check()
	case in.EveryDay != nil:
		return everyDay(*in.EveryDay), in.EveryDay.Check()
	case in.FirstCheckIn != nil:
		return firstCheckIn(*in.FirstCheckIn), in.FirstCheckIn.Check()
	case in.Tag != nil:
		tag, err := p.program.TagID("tag", *in.Tag)
		return tagged(tag), err
	case in.And != nil:
		return p.parseList(opAnd, in.And, depth)
	case in.Or != nil:
		return p.parseList(opOr, in.Or, depth)
	case in.Xor != nil:
		return p.parseList(opXor, in.Xor, depth)
	}
	set, err := p.parse(*in.Not, depth+1)
	if err != nil {
		return nil, err
	}
	return complement(set), nil
}

func (p *segmentParser) parseList(op operator, list []SegmentInput, depth int) (*userSet, error) {
	if len(list) == 0 {
		return nil, fault.Invalid("where", "and, or and xor take no empty list")
	}
	var operands []*userSet
	for _, in := range list {
		operand, err := p.parse(in, depth+1)
		if err != nil {
			return nil, err
		}
		operands = append(operands, operand)
	}
	return combine(op, operands...), nil
}
