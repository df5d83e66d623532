package backup

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"daymark/store"
	"daymark/store/transfer"
)

// ErrKept is in the error of a WriteFile that left a file alone because it may
// be the last copy of its data.
var ErrKept = errors.New("it is kept, as it may be the only copy")

// WriteFile is Write to a file, which is replaced whole or not at all. Without
// force, it does not replace a backup of other data: after Redis has lost its
// data, the next nightly run would otherwise destroy the backup too.
func WriteFile(ctx context.Context, s *store.Store, path string, force bool) (written Written, err error) {
	var old *header
	if !force {
		old, err = checkSameData(ctx, s, path)
		if err != nil {
			return written, err
		}
	}
	err = ReplaceShared(path, func(to io.Writer) error {
		written, err = Write(ctx, s, to)
		switch {
		case err != nil || old == nil:
		case len(old.Origins) == 0 && written.Users == 0:
			err = fmt.Errorf("%s does not say which data it came from, and the data here has no users, so %w", path, ErrKept)
		case written.LeftOut != nil:
			written.Earlier, err = keepBeside(path)
		}
		return err
	})
	return written, err
}

// keepBeside gives a file a second name, under which it outlasts being replaced.
func keepBeside(path string) (string, error) {
	name := path + ".until-" + time.Now().UTC().Format("20060102T150405.000Z")
	if err := os.Link(Resolve(path), name); err != nil {
		return "", fmt.Errorf("%s may hold a program that is damaged here, and cannot be given a second name (%w), so %w", path, err, ErrKept)
	}
	return name, nil
}

// checkSameData returns the header of the backup at path, or nil if there is none.
func checkSameData(ctx context.Context, s *store.Store, path string) (*header, error) {
	old, err := headerOf(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errForeign) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read (%w), so %w", path, err, ErrKept)
	}
	origins, err := transfer.Origins(ctx, s)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(old.Origins, func(origin string) bool { return !slices.Contains(origins, origin) }) {
		return nil, fmt.Errorf("%s came from other data than is here, as it would if this data had been lost and begun again, so %w", path, ErrKept)
	}
	return &old, nil
}

func headerOf(path string) (header, error) {
	file, err := os.Open(path)
	if err != nil {
		return header{}, err
	}
	defer file.Close()
	first, err := bufio.NewReader(io.LimitReader(file, longestLine)).ReadBytes('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return header{}, err
	}
	return parseHeader(first)
}
