package embedded

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"daymark/internal/backup"
	"daymark/store"
	"daymark/store/transfer"
)

// Access is what a command does with a data file.
type Access int

const (
	// Read needs the file, and takes no lock: a save only adds to it, or replaces it whole.
	Read Access = iota
	// Try is Read that takes a missing file for an empty one.
	Try
	// Edit needs the file, and saves each change to it.
	Edit
	// Write creates a missing file at the first change.
	Write
	// Create creates a missing file at once.
	Create
	// Upgrade is Write that replaces an earlier release's file at once.
	Upgrade
)

// maxUsers is about how many users, in all programs together, the engine is meant for.
const maxUsers = 10_000

// file is a data file that follows an engine.
type file struct {
	journal *journal
	engine  *Engine
	store   *store.Store
	warned  bool
}

// With loads a data file into a new engine, and keeps it saved while use runs.
func With(ctx context.Context, path string, access Access, options store.Options, use func(*store.Store) error) error {
	saves := access != Read && access != Try
	if saves {
		lock, err := lockFile(path)
		if err != nil {
			return err
		}
		defer lock.Close()
	}
	return withEngine(options, func(engine *Engine, s *store.Store) error {
		f := &file{journal: &journal{path: path, log: s.Log}, engine: engine, store: s}
		expiries, err := f.load(ctx)
		missing := errors.Is(err, fs.ErrNotExist)
		switch {
		case missing && (access == Read || access == Edit):
			return fmt.Errorf("there is no data file %s: name one with --data, or a Redis with --redis", path)
		case !missing && err != nil:
			return fmt.Errorf("the data file was not loaded, and is left as it is: %s: %w", path, err)
		}
		f.checkSize(ctx)
		if !saves {
			engine.expire(expiries)
			return use(s)
		}
		if f.journal.size == 0 {
			f.journal.unsaved = engine.dump(f.worthSaving, expiries)
		}
		f.journal.due = missing && access == Create || !missing && f.journal.size == 0 && access == Upgrade
		engine.record(f.journal, f.worthSaving, expiries)
		return f.follow(ctx, use)
	})
}

func (f *file) worthSaving(key string) bool { return transfer.WorthSaving(f.store, key) }

// lockFile takes a lock that ends with the process, however that ends.
func lockFile(path string) (*flock.Flock, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() || path == "" {
		return nil, fmt.Errorf("--data: %q is not a file", path)
	}
	lock := flock.New(backup.Resolve(path) + ".lock")
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("--data: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf("%s is in use by another daymark, such as a running server: "+
			"stop that one first, name another file with --data, or share a Redis with --redis", path)
	}
	return lock, nil
}

// load also takes a backup, which is what the data files of earlier releases are. The
// first save then replaces it.
func (f *file) load(ctx context.Context) (expiries, error) {
	content, err := os.ReadFile(f.journal.path)
	if err != nil {
		return expiries{}, err
	}
	if !isDataFile(content) {
		saved, err := backup.OpenStream(ctx, bytes.NewReader(content))
		if err != nil {
			return nil, err
		}
		defer saved.Close()
		err = saved.Resume(ctx, f.store)
		return f.engine.expiries(), err
	}
	replayed, err := f.engine.replay(content)
	f.journal.size, f.journal.compactSize = replayed.size, replayed.firstSize
	return replayed.expiries, err
}

// follow keeps the file short while use runs, and after it.
func (f *file) follow(ctx context.Context, use func(*store.Store) error) error {
	if err := f.journal.save(); err != nil {
		return err
	}
	done := make(chan struct{})
	var compactor sync.WaitGroup
	compactor.Go(func() { f.keepShort(ctx, done) })
	err := use(f.store)
	close(done)
	compactor.Wait()
	if saveErr := f.journal.save(); saveErr != nil {
		return errors.Join(err, saveErr)
	}
	f.compactPast(ctx, 0)
	return err
}

const (
	// slack is how far a file may grow beyond twice its compact size.
	slack = 1 << 20
	// compactEvery bounds how long the file holds what has been erased.
	compactEvery = 10 * time.Minute
)

func (f *file) keepShort(ctx context.Context, done <-chan struct{}) {
	often, seldom := time.Tick(5*time.Second), time.Tick(compactEvery)
	for {
		select {
		case <-done:
			return
		case <-often:
			compactSize, _ := f.journal.sizes()
			f.compactPast(ctx, compactSize+slack)
		case <-seldom:
			f.compactPast(ctx, 0)
		}
	}
}

// compactPast compacts a file that has grown by more than some bytes. A failure loses nothing.
func (f *file) compactPast(ctx context.Context, growth int) {
	if compactSize, size := f.journal.sizes(); size-compactSize <= growth {
		return
	}
	if err := f.journal.compact(); err != nil {
		f.store.Log.WarnContext(ctx, "the data file could not be compacted, so it goes on growing", "error", err)
	}
	f.checkSize(ctx)
}

// checkSize warns once of a file that has outgrown the engine.
func (f *file) checkSize(ctx context.Context) {
	users := 0
	_ = f.store.EachProgram(ctx, func(p *store.Program) error {
		populations, err := p.Populations(ctx)
		for _, population := range populations {
			users += population
		}
		return err
	})
	if users > 2*maxUsers && !f.warned {
		f.warned = true
		f.store.Log.WarnContext(ctx, "the embedded engine is far past its size, so requests are slow: "+
			"move to Redis with daymark restore "+f.journal.path+" --redis URL", "users", users, "meantFor", maxUsers)
	}
}
