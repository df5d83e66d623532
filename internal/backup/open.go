package backup

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"math"
	"os"
	"slices"

	"daymark/checkin"
	"daymark/store/transfer"
)

// Backup is a backup or a data file that has been read to its end and found sound.
type Backup struct {
	Totals
	origins   []string
	programs  []listed
	file      *os.File
	temporary bool
}

// Open checks the file at path.
func Open(ctx context.Context, path string) (*Backup, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	var b *Backup
	if info, statErr := file.Stat(); statErr == nil && info.Mode().IsRegular() {
		b, err = check(ctx, &Backup{file: file}, file)
	} else {
		defer file.Close()
		b, err = OpenStream(ctx, file)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

// OpenStream checks what can be read only once, and keeps it in a temporary file.
func OpenStream(ctx context.Context, stream io.Reader) (*Backup, error) {
	file, err := os.CreateTemp("", "daymark-restore-")
	if err != nil {
		return nil, err
	}
	return check(ctx, &Backup{file: file, temporary: true}, io.TeeReader(stream, file))
}

// Close releases the file.
func (b *Backup) Close() error {
	err := b.file.Close()
	if b.temporary {
		return errors.Join(err, os.Remove(b.file.Name()))
	}
	return err
}

func (b *Backup) reread(ctx context.Context, to transfer.Archive) error {
	_, err := read(ctx, io.NewSectionReader(b.file, 0, math.MaxInt64), to)
	return err
}

// check finds a repeated user in eight bytes of memory for each: it sorts their
// hashes, and reads again only if two are equal.
func check(ctx context.Context, b *Backup, content io.Reader) (_ *Backup, err error) {
	seed := maphash.MakeSeed()
	var hashes []uint64
	first := &inventory{visit: func(user member) error {
		hashes = append(hashes, maphash.Comparable(seed, user))
		return nil
	}}
	b.Totals, err = read(ctx, content, first)
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	b.origins, b.programs = first.originsOrStandIn(), first.programs

	slices.Sort(hashes)
	repeated := map[uint64]bool{}
	for i := 1; i < len(hashes); i++ {
		if hashes[i] == hashes[i-1] {
			repeated[hashes[i]] = true
		}
	}
	if len(repeated) == 0 {
		return b, nil
	}
	seen := map[member]bool{}
	err = b.reread(ctx, &inventory{visit: func(user member) error {
		if seen[user] {
			return fmt.Errorf("it is damaged: user %q comes twice in program %q", user.userID, user.programID)
		}
		if repeated[maphash.Comparable(seed, user)] {
			seen[user] = true
		}
		return nil
	}})
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

type member struct{ programID, userID string }

// listed is a program of a file.
type listed struct {
	rules      checkin.Program
	generation string
	users      int
}

// inventory is a transfer.Archive that lists what a file holds, and shows visit each user's name.
type inventory struct {
	origins  []string
	programs []listed
	visit    func(member) error
}

// originsOrStandIn gives a data file of version 1 an origin that is the same each
// time it is opened, so that one backup of it can replace another.
func (r *inventory) originsOrStandIn() []string {
	if len(r.origins) == 0 && len(r.programs) > 0 && r.programs[0].generation != "" {
		return []string{r.programs[0].generation}
	}
	return r.origins
}

func (r *inventory) last() *listed { return &r.programs[len(r.programs)-1] }

func (r *inventory) Origins(origins []string) error {
	r.origins = origins
	return nil
}

func (r *inventory) Program(p transfer.Program) error {
	r.programs = append(r.programs, listed{rules: p.Rules, generation: p.Generation})
	return nil
}

func (r *inventory) User(user transfer.User) error {
	p := r.last()
	p.users++
	return r.visit(member{p.rules.ID, user.ID})
}

func (*inventory) Key(transfer.Key) error { return nil }

func (*inventory) Shared(transfer.Key) error { return nil }
