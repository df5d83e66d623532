package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"daymark/internal/embedded"
	"daymark/store"
	"daymark/store/verify"
)

type verifyCommand struct {
	Repair bool `help:"Rebuild what differs from the records. On Redis, servers can go on running."`
}

func (c *verifyCommand) Run(ctx context.Context, p *process) error {
	access := embedded.Read
	if c.Repair {
		access = embedded.Edit
	}
	return p.withStore(ctx, access, func(s *store.Store) error {
		if err := p.storage.checkUsed(ctx, s); errors.Is(err, errUnused) {
			fmt.Fprintf(p.stderr, "Nothing to verify: %v\n", err)
			return nil
		} else if err != nil {
			return err
		}
		programs, err := s.Programs(ctx)
		if err != nil {
			return err
		}
		var unrepaired, damaged int
		for _, program := range programs {
			report := &verifyReport{out: p.stdout, program: program.ID, counts: map[verify.Subject]int{}}
			users, err := verify.Run(ctx, &program, c.Repair, report.add)
			if errors.Is(err, store.ErrProgramGone) {
				fmt.Fprintf(p.stdout, "Program %q: %v\n", program.ID, err)
				continue
			}
			if err != nil {
				return fmt.Errorf("program %q: %w", program.ID, err)
			}
			report.finish(users)
			damaged += report.counts[verify.InRecords]
			unrepaired += report.total - report.repaired - report.counts[verify.InRecords]
		}
		return verifyFailure(unrepaired, damaged)
	})
}

func verifyFailure(unrepaired, damaged int) error {
	const records = "%s cannot be rebuilt: put back each from a backup, or delete its key and run verify --repair, which drops the user"
	switch mismatches := counted(unrepaired, "mismatch", "mismatches"); {
	case unrepaired > 0 && damaged > 0:
		return fmt.Errorf("found %s: run verify --repair; "+records, mismatches, counted(damaged, "damaged record", "damaged records"))
	case unrepaired > 0:
		return fmt.Errorf("found %s: run verify --repair", mismatches)
	case damaged > 0:
		return fmt.Errorf(records, counted(damaged, "damaged record", "damaged records"))
	default:
		return nil
	}
}

// One lost key is a mismatch for each of its users, so a few of a kind say enough.
// A damaged record is different: someone has to see to each.
const (
	listedMismatches = 5
	listedRecords    = 100
)

// verifyReport prints one program's mismatches as they are found, up to a limit.
type verifyReport struct {
	out             io.Writer
	program         string
	counts          map[verify.Subject]int
	total, repaired int
}

func (r *verifyReport) add(m verify.Mismatch) {
	r.total++
	if m.Repaired {
		r.repaired++
	}
	r.counts[m.Subject]++
	if r.counts[m.Subject] > listed(m.Subject) {
		return
	}
	var user string
	if m.UserID != "" {
		user = fmt.Sprintf(", user %.256q", m.UserID)
	}
	fmt.Fprintf(r.out, "Program %q%s: %.400s (key %.400q)\n", r.program, user, m.Problem, m.Key)
}

func listed(subject verify.Subject) int {
	if subject == verify.InRecords {
		return listedRecords
	}
	return listedMismatches
}

func (r *verifyReport) finish(users int) {
	verdict := "no mismatches"
	if r.total > 0 {
		verdict = counted(r.total, "mismatch", "mismatches")
	}
	if r.repaired > 0 {
		verdict += fmt.Sprintf(", %d repaired", r.repaired)
	}
	fmt.Fprintf(r.out, "Program %q: %s, %s\n", r.program, counted(users, "user", "users"), verdict)
	for _, subject := range slices.Sorted(maps.Keys(r.counts)) {
		var note string
		if r.counts[subject] > listed(subject) {
			note = fmt.Sprintf(" (the first %d are listed)", listed(subject))
		}
		fmt.Fprintf(r.out, "  %-14s%d%s\n", subject, r.counts[subject], note)
	}
}
