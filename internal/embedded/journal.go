package embedded

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"daymark/internal/backup"
)

// journal brings commands to the data file.
type journal struct {
	path string
	log  *slog.Logger

	// queue guards the commands that wait for a save, and whether any of them is due.
	queue   sync.Mutex
	unsaved []byte
	due     bool

	// disk is held while the file changes, and guards its sizes: the present one, and
	// the one after it was last compacted. They are 0 until it is a data file.
	disk              sync.Mutex
	size, compactSize int
	failing           atomic.Bool
}

// The lock on the data file makes one name safe, and the next draft takes over a crash's.
const draftSuffix = ".tmp"

func (j *journal) add(commands []byte, due bool) {
	j.queue.Lock()
	defer j.queue.Unlock()
	j.unsaved, j.due = append(j.unsaved, commands...), j.due || due
}

// save returns once all that is due is on disk.
func (j *journal) save() error {
	j.disk.Lock()
	defer j.disk.Unlock()
	j.queue.Lock()
	commands, due := j.unsaved, j.due
	j.due = false
	j.queue.Unlock()
	if !due {
		return nil
	}

	err := j.write(slices.Concat(commands, lastLineOf(commands)))
	j.queue.Lock()
	if j.due = j.due || err != nil; err == nil {
		j.unsaved = j.unsaved[len(commands):]
	}
	j.queue.Unlock()

	switch failed := j.failing.Swap(err != nil); {
	case err != nil && !failed:
		j.log.Error("requests are refused until the data file can be saved", "error", err)
	case err == nil && failed:
		j.log.Info("the data file is saved again")
	}
	if err != nil {
		return fmt.Errorf("%s was not saved: %w", j.path, err)
	}
	return nil
}

func (j *journal) write(batch []byte) error {
	if j.size == 0 {
		content := append([]byte(backup.DataFileHeader), batch...)
		err := backup.ReplaceFile(j.path, draftSuffix, func(to io.Writer) error {
			_, err := to.Write(content)
			return err
		})
		if err == nil {
			j.size, j.compactSize = len(content), len(content)
		}
		return err
	}
	file, err := os.OpenFile(j.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	// This writes over what a torn or failed save has left.
	_, err = file.WriteAt(batch, int64(j.size))
	if err = errors.Join(err, file.Truncate(int64(j.size+len(batch))), file.Sync(), file.Close()); err == nil {
		j.size += len(batch)
	}
	return err
}

func (j *journal) sizes() (compactSize, size int) {
	j.disk.Lock()
	defer j.disk.Unlock()
	return j.compactSize, j.size
}

// compact replaces the file's batches with one. It works on an engine of its own, so
// saves wait only while those that came meanwhile are copied.
func (j *journal) compact() error {
	_, size := j.sizes()
	compacted, err := j.compacted(size)
	if err != nil {
		return err
	}
	var locked sync.Once
	var newSize int
	err = backup.ReplaceFile(j.path, draftSuffix, func(to io.Writer) error {
		if _, err := to.Write(compacted); err != nil {
			return err
		}
		if draft, ok := to.(*os.File); ok {
			_ = draft.Sync() // ReplaceFile does it again, with little left to do.
		}
		locked.Do(j.disk.Lock)
		newSize = len(compacted) + j.size - size
		return j.copyRange(to, size, j.size)
	})
	locked.Do(j.disk.Lock)
	defer j.disk.Unlock()
	// The file may have been replaced even after a failure.
	if info, statErr := os.Stat(j.path); err == nil || statErr == nil && info.Size() == int64(newSize) {
		j.size, j.compactSize = newSize, len(compacted)
	}
	return err
}

// compacted returns a data file with the same keys as the first bytes of this one.
func (j *journal) compacted(size int) ([]byte, error) {
	var content bytes.Buffer
	if err := j.copyRange(&content, 0, size); err != nil {
		return nil, err
	}
	scratch := newStill()
	defer scratch.Close()
	replayed, err := scratch.replay(content.Bytes())
	if err != nil {
		return nil, err
	}
	if replayed.size != size {
		return nil, errors.New("something else has changed it")
	}
	commands := scratch.dump(func(string) bool { return true }, replayed.expiries)
	return slices.Concat([]byte(backup.DataFileHeader), commands, lastLineOf(commands)), nil
}

func (j *journal) copyRange(to io.Writer, start, end int) error {
	file, err := os.Open(j.path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.CopyN(to, io.NewSectionReader(file, int64(start), int64(end-start)), int64(end-start))
	return err
}
