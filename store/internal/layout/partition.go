package layout

import (
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// PartitionIndex picks one of n partitions for a user. It can never change.
func PartitionIndex(userID string, n int) int { return int(xxhash.Sum64String(userID) % uint64(n)) }

// ClusterSlots is how many slots every Redis Cluster has.
const ClusterSlots = 16384

// Partitions returns a generation's n partitions. The tag of each is the first
// number, in base 36, that Redis Cluster puts in its own nth of the slots, so
// nodes with equal ranges of slots hold equal shares.
func (k Keys) Partitions(generation string, n int) []Partition {
	partitions := make([]Partition, n)
	for candidate, missing := int64(0), n; missing > 0; candidate++ {
		tag := strconv.FormatInt(candidate, 36)
		if i := slotOf(tag) * n / ClusterSlots; partitions[i] == "" {
			partitions[i] = Partition(k.GenerationPrefix(generation) + "{" + tag + "}:")
			missing--
		}
	}
	return partitions
}

// SharesGeneration reports whether two partitions are of the same program.
func (p Partition) SharesGeneration(other Partition) bool {
	return strings.HasPrefix(string(other), string(p[:strings.IndexByte(string(p), '{')+1]))
}

// slotOf is Redis Cluster's hash, CRC-16/XMODEM, which go-redis does not export.
func slotOf(tag string) int {
	var crc uint16
	for _, b := range []byte(tag) {
		crc ^= uint16(b) << 8
		for range 8 {
			crc = crc<<1 ^ crc>>15*0x1021
		}
	}
	return int(crc) % ClusterSlots
}
