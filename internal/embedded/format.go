package embedded

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"

	"daymark/internal/backup"
)

// A data file is a header and then batches of Redis commands. A command is a line of
// quoted words, and a batch ends in a line with its checksum. The first batch builds all
// that the engine held when the file was compacted, and each save adds another.

const endOfBatch = "saved "

// expiresCommand stands in the file for a key's TTL. Its last word is a Unix millisecond.
const expiresCommand = "EXPIRES"

func appendCommand(text []byte, words ...string) []byte {
	for _, word := range words {
		text = append(strconv.AppendQuote(text, word), ' ')
	}
	text[len(text)-1] = '\n'
	return text
}

func lastLineOf(commands []byte) []byte {
	return fmt.Appendf(nil, "%s%08x\n", endOfBatch, crc32.ChecksumIEEE(commands))
}

// soundBatches returns the commands of each batch, and how many bytes of the file they
// and the header take. A crash can tear only the last save, which nobody was told of,
// so that is left out. Any other damage is an error.
func soundBatches(content []byte) (batches [][]byte, size int, err error) {
	size = len(backup.DataFileHeader)
	start, at := size, size
	for line := range bytes.Lines(content[size:]) {
		commands := content[start:at]
		at += len(line)
		if !bytes.HasPrefix(line, []byte(endOfBatch)) {
			continue
		}
		if bytes.Equal(line, lastLineOf(commands)) {
			if start != size {
				return nil, 0, fmt.Errorf("it is damaged after byte %d: a checksum does not match", size)
			}
			batches, size = append(batches, commands), at
		}
		start = at
	}
	if len(batches) == 0 {
		return nil, 0, errors.New("it was cut short or altered: its checksum is missing or does not match")
	}
	return batches, size, nil
}

func parseCommand(line string) (words []string, err error) {
	for line != "" {
		quoted, err := strconv.QuotedPrefix(line)
		if err != nil || len(quoted) == len(line) {
			return nil, fmt.Errorf("it is damaged: %.64q is not a command", line)
		}
		word, _ := strconv.Unquote(quoted)
		words, line = append(words, word), line[len(quoted)+1:]
	}
	return words, nil
}

// isDataFile tells a data file from a backup by its first bytes.
func isDataFile(start []byte) bool { return bytes.HasPrefix(start, []byte(backup.DataFileHeader)) }
