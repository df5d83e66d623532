package layout

import (
	"slices"
	"strconv"
	"strings"
)

// SplitKey returns a key's partition and its name there. Both are empty for a
// key that lies in none.
func SplitKey(key string) (part Partition, name string) {
	const endOfTag = "}:"
	before, name, ok := strings.Cut(key, endOfTag)
	if !ok {
		return "", ""
	}
	return Partition(key[:len(before)+len(endOfTag)]), name
}

// Bare is the partition whose keys are only their names.
const Bare Partition = ""

// Key is what the name of a key says about it.
type Key struct {
	// Type is the Redis type that the key must have. It is "none" if the name
	// looks like a derived key's and is not one, and "" if the table has no row for it.
	Type string
	// Numbered is set for a name with a day, a chunk or a block in it.
	Numbered bool
	// Bitmap or IDs is set for a piece of one. Piece is the chunk or the block.
	Bitmap *Bitmap
	IDs    bool
	Piece  int
	// Set is set for a sorted set.
	Set *Set
}

// ParseKey reads a name loosely. It must then be the name that its parts would give.
func ParseKey(name string) Key {
	start, rest, _ := strings.Cut(name, ":")
	first, second, _ := strings.Cut(rest, ":")
	a, _ := strconv.ParseInt(first, 10, 32)
	b, _ := strconv.ParseInt(second, 10, 32)

	row, listed := PartitionRow(name)
	if !listed {
		return Key{}
	}

	var key Key
	var proper string
	switch family, isBitmap := families[Family(start)]; {
	case isBitmap:
		key = Key{Bitmap: &Bitmap{Family: Family(start)}, Piece: int(a)}
		if family.many {
			*key.Bitmap, key.Piece = Family(start).nth(int(a)), int(b)
		}
		proper = key.Bitmap.Key(Bare, key.Piece)
	case start == idsName:
		key = Key{IDs: true, Piece: int(a)}
		proper = Bare.IDsKey(key.Piece)
	case slices.Contains(setKinds, SetKind(start)):
		key = Key{Set: new(parseSet(SetKind(start), rest))}
		proper = key.Set.Key(Bare)
	default:
		return Key{Type: string(row.Type)}
	}
	if name != proper || key.Piece < 0 {
		return Key{Type: "none"}
	}
	key.Type, key.Numbered = string(row.Type), true
	return key
}
