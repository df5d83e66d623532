package backup

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"regexp"
	"slices"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store/migrate"
	"daymark/store/transfer"
)

// longestLine is more than twice the largest rules that a program can have.
const longestLine = 16 << 20

var (
	errForeign = errors.New("it is not a Daymark backup or data file")
	errCut     = errors.New("it is cut short: its last line, with the count and the checksum, is missing")
)

// read checks each line and passes it on. Only a nil error shows that the lines
// passed on were whole and unaltered.
func read(ctx context.Context, from io.Reader, to transfer.Archive) (Totals, error) {
	lines := bufio.NewScanner(from)
	lines.Buffer(make([]byte, bufferSize), longestLine)
	lines.Split(wholeLines)
	r := &reader{to: to, sum: sha256.New(), programs: map[string]bool{}, generations: map[string]bool{}}
	for lines.Scan() {
		if err := cmp.Or(context.Cause(ctx), r.take(lines.Bytes())); err != nil {
			return Totals{}, err
		}
	}
	switch err := lines.Err(); {
	case err != nil && !errors.Is(err, bufio.ErrTooLong):
		return Totals{}, err
	case r.number == 0:
		return Totals{}, errForeign
	case err != nil:
		return Totals{}, fmt.Errorf("line %d is damaged: it is longer than %d MB", r.number+1, longestLine>>20)
	case !r.ended:
		return Totals{}, errCut
	default:
		return r.totals, nil
	}
}

// wholeLines keeps each line's end, which the checksum covers too.
func wholeLines(data []byte, atEOF bool) (int, []byte, error) {
	size := bytes.IndexByte(data, '\n') + 1
	if size == 0 && atEOF {
		size = len(data)
	}
	if size == 0 {
		return 0, nil, nil
	}
	return size, data[:size], nil
}

type reader struct {
	to     transfer.Archive
	sum    hash.Hash
	number int
	totals Totals
	// shared is set once the keys that belong to no program have begun.
	shared, ended bool
	version       int
	// program is the last one.
	program               transfer.Program
	keys                  transfer.KeyChecker
	programs, generations map[string]bool
}

func (r *reader) take(text []byte) error {
	defer r.sum.Write(text)
	r.number++
	switch {
	case r.number == 1:
		return r.takeHeader(text)
	case r.ended:
		return fmt.Errorf("it was altered: line %d follows the checksum", r.number)
	case !bytes.HasSuffix(text, []byte("\n")):
		return errCut
	}
	var l line
	if err := json.Unmarshal(text, &l); err != nil {
		return r.damaged(err)
	}
	switch {
	case l.End != nil:
		return r.takeEnd(text)
	case l.Shared != nil:
		return r.takeShared(l.Shared.transferred())
	case r.shared:
		return r.damaged(errors.New("it follows the keys that belong to no program"))
	case l.Program != nil:
		return r.takeProgram(l)
	case r.totals.Programs == 0:
		return r.damaged(errors.New("no program comes before it"))
	case l.Key != nil:
		return r.takeKey(l.Key.transferred())
	case l.Totals != nil:
		return r.takeKey(transfer.TotalsKey(l.Totals.Day, l.Totals.Sums))
	default:
		return r.takeUser(l)
	}
}

func (r *reader) damaged(cause error) error {
	return fmt.Errorf("line %d is damaged: %w", r.number, cause)
}

func parseHeader(text []byte) (h header, err error) {
	if err := json.Unmarshal(text, &h); err != nil || h.Format != formatName || h.Version < 1 {
		return h, errForeign
	}
	if h.Version > formatVersion {
		return h, fmt.Errorf("it has version %d, and this release reads up to %d: upgrade Daymark", h.Version, formatVersion)
	}
	if h.Commands {
		return h, errors.New("it is a data file of the embedded engine, which opens only byte for byte as it was written, line ends included")
	}
	return h, nil
}

func (r *reader) takeHeader(text []byte) error {
	h, err := parseHeader(text)
	if err != nil {
		return err
	}
	if slices.Contains(h.Origins, "") {
		return r.damaged(errors.New("an origin is empty"))
	}
	r.version = h.Version
	return r.to.Origins(h.Origins)
}

func (r *reader) takeEnd(text []byte) error {
	want, err := json.Marshal(lastLine(r.totals, r.sum))
	if err == nil && string(text) != string(want)+"\n" {
		return errors.New("it was altered: the count or the checksum in its last line does not match")
	}
	r.ended = true
	return err
}

// A generation is part of every key.
var generationForm = regexp.MustCompile(`^([a-z2-7]{10})?$`)

func (r *reader) takeProgram(l line) error {
	migrate.Rules(r.version, l.Program)
	if err := l.Program.CheckWhole(); err != nil {
		return r.damaged(err)
	}
	if r.programs[l.Program.ID] {
		return r.damaged(fmt.Errorf("program %q comes twice", l.Program.ID))
	}
	if !generationForm.MatchString(l.Generation) || r.generations[l.Generation] {
		return r.damaged(fmt.Errorf("%.64q cannot be the program's generation", l.Generation))
	}
	if !generationForm.MatchString(l.Lineage) {
		return r.damaged(fmt.Errorf("%.64q cannot be the program's lineage", l.Lineage))
	}
	r.programs[l.Program.ID], r.generations[l.Generation] = true, l.Generation != ""
	r.keys = transfer.KeyChecker{Partitions: l.Program.Partitions}
	r.totals.Programs++
	r.program = transfer.Program{Rules: *l.Program, Generation: l.Generation, Lineage: cmp.Or(l.Lineage, l.Generation), TotalsFrom: l.TotalsFrom, Changes: l.Changes}
	return r.to.Program(r.program)
}

func (r *reader) takeKey(k transfer.Key) error {
	if err := r.keys.Check(k); err != nil {
		return r.damaged(err)
	}
	return r.to.Key(k)
}

func (r *reader) takeShared(k transfer.Key) error {
	if err := r.keys.CheckShared(k); err != nil {
		return r.damaged(err)
	}
	r.shared = true
	return r.to.Shared(k)
}

func (r *reader) takeUser(l line) error {
	if err := checkin.CheckID("user", l.User); err != nil {
		return r.damaged(err)
	}
	record, rest, err := checkin.DecodeRecord(l.Record)
	if err == nil && (len(rest) > 0 || record.WrittenAt.IsZero()) {
		err = errors.New("the record is not one that Daymark writes")
	}
	if err == nil && len(l.History) > r.program.Rules.HistoryLength {
		err = errors.New("the history is longer than the program keeps")
	}
	if err == nil && record.OwnZone != "" {
		_, err = days.LoadZone(record.OwnZone)
	}
	if err != nil {
		return r.damaged(fmt.Errorf("user %q: %w", l.User, err))
	}
	r.totals.Users++
	return r.to.User(transfer.User{ID: l.User, Record: record, History: convert[string](l.History)})
}
