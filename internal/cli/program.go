package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/internal/embedded"
	"daymark/internal/programfile"
	"daymark/store"
	"daymark/store/losses"
)

type programCommand struct {
	Export programExportCommand `cmd:"" help:"Write a program's settings to standard output, as JSON."`
	Apply  programApplyCommand  `cmd:"" help:"Make a program equal to a file. A setting that is left out gets its default."`
}

type programExportCommand struct {
	ID string `arg:"" help:"The program's id."`
}

func (c *programExportCommand) Run(ctx context.Context, p *process) error {
	return p.withStore(ctx, embedded.Read, func(s *store.Store) error {
		// A mistyped --prefix would otherwise pass for a default program with no rules.
		if err := p.storage.checkUsed(ctx, s); err != nil {
			return err
		}
		program, err := s.Program(ctx, c.ID)
		if err != nil {
			return err
		}
		return programfile.Write(p.stdout, program.Program)
	})
}

type programApplyCommand struct {
	File   string  `arg:"" help:"A file as program export writes it, or - for standard input."`
	DryRun bool    `env:"-" help:"Print the difference, and change nothing."`
	Force  bool    `env:"-" help:"Go on even if users' data would be deleted."`
	Note   *string `env:"-" placeholder:"TEXT" help:"A note for the program's list of changes."`
}

func (c *programApplyCommand) Run(ctx context.Context, p *process) error {
	file, err := c.read(ctx, p)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	save := store.Save{Program: file.ID, Edit: file.Apply, Note: c.Note}
	if !c.Force {
		save.Guard = losses.Refuse
	}
	access, outcome := embedded.Write, "Saved program %q\n"
	if c.DryRun {
		access, outcome = embedded.Try, "Program %q was not saved, since this is a dry run\n"
	}
	err = p.withStore(ctx, access, func(s *store.Store) error {
		differs, err := printDifference(ctx, p, s, save)
		if !differs {
			outcome = "Program %q is equal to the file already\n"
		}
		if err == nil && differs && !c.DryRun {
			_, err = s.Save(asCommandLine(ctx, store.SaveAction, nil), save)
		}
		return err
	})
	if fault.CodeOf(err) == fault.Conflict {
		return fmt.Errorf("nothing was saved: %s", strings.Replace(err.Error(), "force:", "--force", 1))
	}
	if err == nil {
		fmt.Fprintf(p.stdout, outcome, file.ID)
	}
	return err
}

func (c *programApplyCommand) read(ctx context.Context, p *process) (*programfile.File, error) {
	if c.File == "-" {
		return programfile.Read(ctx, p.stdin)
	}
	file, err := os.Open(c.File)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return programfile.Read(ctx, file)
}

// printDifference returns the error with which the save would be refused.
func printDifference(ctx context.Context, p *process, s *store.Store, save store.Save) (differs bool, err error) {
	before, after, err := s.Rehearse(ctx, save)
	if after == nil {
		return false, err
	}
	var lines []string
	if before == nil {
		before, lines = new(checkin.NewProgram(save.Program)), []string{fmt.Sprintf("A new program %q", save.Program)}
	}
	lines = append(lines, programfile.Diff(before, after)...)
	for _, line := range lines {
		fmt.Fprintln(p.stdout, line)
	}
	return len(lines) > 0, err
}
