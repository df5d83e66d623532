package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"daymark/internal/embedded"
	"daymark/internal/server"
	"daymark/store"
	"daymark/store/access"
)

type keyCommand struct {
	Create keyCreateCommand `cmd:"" help:"Make a named key, and print it this once."`
	List   keyListCommand   `cmd:"" help:"List the named keys and the people."`
	Revoke keyRevokeCommand `cmd:"" help:"Revoke a key or a person. Servers refuse it within 5 seconds."`
}

type keyCreateCommand struct {
	Name     string   `arg:"" optional:"" help:"What the audit calls the key. Without it, the name is made from the time."`
	Role     string   `env:"-" default:"admin" placeholder:"ROLE" help:"admin (the default), server, analyst, scanner or display."`
	Programs []string `env:"-" placeholder:"ID" help:"The only programs that the key opens. Without it, every program."`
}

func (c *keyCreateCommand) Run(ctx context.Context, p *process) error {
	in := access.Input{
		Name: cmp.Or(c.Name, time.Now().UTC().Format("key-20060102-150405")),
		Role: access.Role(strings.ToUpper(c.Role)), Programs: c.Programs,
	}
	ctx = asCommandLine(ctx, "createKey", map[string]any{"name": in.Name, "role": in.Role, "programs": in.Programs})
	var created *access.NewKey
	err := p.withStore(ctx, embedded.Write, func(s *store.Store) (err error) {
		created, err = access.NewDirectory(s).CreateKey(ctx, in)
		return err
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(p.stderr, "Made the %s key %q for %s. It is shown only this once:\n", in.Role, in.Name, describePrograms(created.Access))
	fmt.Fprintln(p.stdout, created.Key)
	return nil
}

type keyListCommand struct{}

func (keyListCommand) Run(ctx context.Context, p *process) error {
	return p.withStore(ctx, embedded.Read, func(s *store.Store) error {
		list, err := access.NewDirectory(s).List(ctx)
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(p.stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "NAME\tROLE\tPROGRAMS\tCREATED")
		for _, a := range list {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", a.Name, a.Role, describePrograms(a), a.CreatedAt.Format(time.RFC3339))
		}
		return table.Flush()
	})
}

type keyRevokeCommand struct {
	Name string `arg:"" help:"A key's name, or a person's email address."`
}

func (c *keyRevokeCommand) Run(ctx context.Context, p *process) error {
	ctx = asCommandLine(ctx, "revokeAccess", map[string]any{"name": c.Name})
	var found bool
	err := p.withStore(ctx, embedded.Edit, func(s *store.Store) (err error) {
		found, err = access.NewDirectory(s).Revoke(ctx, c.Name)
		return err
	})
	if err != nil {
		return err
	}
	if !found {
		return fmt.Errorf("there is no key or person named %q: daymark key list shows them", c.Name)
	}
	fmt.Fprintf(p.stdout, "Revoked %q\n", c.Name)
	return nil
}

func describePrograms(a access.Access) string {
	return cmp.Or(strings.Join(a.Programs, ","), "every program")
}

// asCommandLine puts a command in the audit as the mutation that does the same.
func asCommandLine(ctx context.Context, mutation string, input map[string]any) context.Context {
	detail, _ := json.Marshal(input) // It holds only text.
	return store.WithAct(ctx, store.Act{Actor: access.CommandLine, Action: mutation, Detail: string(detail), Signed: true, Audited: true})
}

// wayIn returns the banner's lines about access. If no flag lets anyone in, the first
// start makes a key. That comes last, so that no failure to start can lose it.
func (f servingFlags) wayIn(ctx context.Context, staff *access.Directory, listening *server.Server) (string, error) {
	switch {
	case f.Server.Auth.NoAuth:
		return "  Access      this machine only, as admin, with no key\n", nil
	case !f.Server.Auth.Empty():
		return "", nil
	}
	key, err := staff.CreateFirstKey(ctx)
	if err != nil || key == "" {
		return "  Access      with a key (daymark key create makes one)\n", err
	}
	home := cmp.Or(f.Server.SignIn.Home(), listening.URL()+"/")
	return fmt.Sprintf("  Admin key   %s (shown only this once)\n  Sign in     %s#key=%[1]s\n", key, home), nil
}
