package backup

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"io"

	"daymark/store"
	"daymark/store/transfer"
)

// Written says what went into a backup.
type Written struct {
	Totals
	// LeftOut names the programs whose definitions are damaged, or is nil.
	LeftOut error
	// Earlier is where WriteFile kept the file that it replaced, which may hold those programs.
	Earlier string
}

// Write streams every program and all that belongs to it, while writes go on. If it
// fails it leaves out the last line, so that no restore takes the rest.
func Write(ctx context.Context, s *store.Store, to io.Writer) (Written, error) {
	return write(ctx, s, transfer.WithoutFeeds, to)
}

// OpenStore returns all that a store holds, with its feeds. Nothing may write to it meanwhile.
func OpenStore(ctx context.Context, s *store.Store) (*Backup, error) {
	var text bytes.Buffer
	written, err := write(ctx, s, transfer.WithFeeds, &text)
	if err := cmp.Or(err, written.LeftOut); err != nil {
		return nil, err
	}
	return OpenStream(ctx, &text)
}

func write(ctx context.Context, s *store.Store, extent transfer.Extent, to io.Writer) (Written, error) {
	buffered, sum := bufio.NewWriterSize(to, bufferSize), sha256.New()
	w := &writer{lines: json.NewEncoder(io.MultiWriter(buffered, sum))}
	leftOut, err := transfer.Save(ctx, s, extent, w)
	if err != nil {
		return Written{}, err
	}
	if err := w.lines.Encode(lastLine(w.totals, sum)); err != nil {
		return Written{}, err
	}
	return Written{Totals: w.totals, LeftOut: leftOut}, buffered.Flush()
}

const bufferSize = 64 << 10

// writer is a transfer.Archive.
type writer struct {
	lines  *json.Encoder
	totals Totals
}

func (w *writer) Origins(origins []string) error {
	return w.lines.Encode(header{Format: formatName, Version: formatVersion, Origins: origins})
}

func (w *writer) Program(p transfer.Program) error {
	w.totals.Programs++
	return w.lines.Encode(&line{Program: &p.Rules, Lineage: p.Lineage, Generation: p.Generation, TotalsFrom: p.TotalsFrom, Changes: p.Changes})
}

func (w *writer) User(user transfer.User) error {
	w.totals.Users++
	return w.lines.Encode(&line{User: user.ID, Record: user.Record.Encode(), History: convert[value](user.History)})
}

func (w *writer) Key(k transfer.Key) error { return w.lines.Encode(&line{Key: keyOf(k)}) }

func (w *writer) Shared(k transfer.Key) error { return w.lines.Encode(&line{Shared: keyOf(k)}) }
