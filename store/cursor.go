package store

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"

	"daymark/internal/fault"
)

// PageInfo says where a page lies in its list.
type PageInfo struct {
	HasNextPage, HasPreviousPage bool
	StartCursor, EndCursor       *string
}

// encodeCursor returns a cursor for a position in the list that scope names. Its
// checksum catches a cursor that was cut, altered or taken from another list.
func encodeCursor(scope, position string) string {
	sum := crc32.ChecksumIEEE([]byte(scope + position))
	return base64.RawURLEncoding.EncodeToString(binary.BigEndian.AppendUint32([]byte(position), sum))
}

var errCursor = fault.Invalid("after", "is not a cursor of this list")

// decodeCursor returns the position, which a determined caller can still forge.
func decodeCursor(scope, cursor string) (string, error) {
	data, _ := base64.RawURLEncoding.DecodeString(cursor)
	position := string(data[:max(0, len(data)-crc32.Size)])
	if encodeCursor(scope, position) != cursor {
		return "", errCursor
	}
	return position, nil
}
