package layout

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"

	"daymark/checkin/fault"
)

// EncodeCursor returns a cursor for a position in the list that scope names. Its
// checksum catches a cursor that was cut, altered or taken from another list.
func EncodeCursor(scope, position string) string {
	sum := crc32.ChecksumIEEE([]byte(scope + position))
	return base64.RawURLEncoding.EncodeToString(binary.BigEndian.AppendUint32([]byte(position), sum))
}

var ErrCursor = fault.Invalid("after", "is not a cursor of this list")

// DecodeCursor returns the position, which a determined caller can still forge.
func DecodeCursor(scope, cursor string) (string, error) {
	data, _ := base64.RawURLEncoding.DecodeString(cursor)
	position := string(data[:max(0, len(data)-crc32.Size)])
	if EncodeCursor(scope, position) != cursor {
		return "", ErrCursor
	}
	return position, nil
}
