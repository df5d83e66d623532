package embedded

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"

	"daymark/internal/backup"
	"daymark/store"
)

// OpenBackup is backup.Open that also takes a data file.
func OpenBackup(ctx context.Context, path string) (*backup.Backup, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// A backup that can be read at any place needs no temporary copy.
	start := make([]byte, len(backup.DataFileHeader))
	if _, err := file.ReadAt(start, 0); err == nil && !isDataFile(start) {
		return backup.Open(ctx, path)
	}
	b, err := OpenBackupStream(ctx, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

// OpenBackupStream is backup.OpenStream that also takes a data file.
func OpenBackupStream(ctx context.Context, stream io.Reader) (b *backup.Backup, err error) {
	buffered := bufio.NewReader(stream)
	if start, _ := buffered.Peek(len(backup.DataFileHeader)); !isDataFile(start) {
		return backup.OpenStream(ctx, buffered)
	}
	content, err := io.ReadAll(buffered)
	if err != nil {
		return nil, err
	}
	err = withEngine(store.Options{}, func(engine *Engine, s *store.Store) error {
		replayed, err := engine.replay(content)
		if err != nil {
			return err
		}
		engine.expire(replayed.expiries)
		b, err = backup.OpenStore(ctx, s)
		return err
	})
	return b, err
}
