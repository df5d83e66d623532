package importer_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/internal/importer"
)

// BenchmarkReadLog times the part of an import that cannot overlap with Redis.
func BenchmarkReadLog(b *testing.B) {
	const users, days = 200_000, 5
	log := []byte("user_id,created_at\n")
	for row := range users * days {
		at := now.AddDate(0, -1, 0).Add(time.Duration(row) * 24 * time.Hour / users)
		log = fmt.Appendf(log, "user-%d,%s\n", row*7919%users, at.Format(time.DateTime))
	}
	b.ReportAllocs()
	for b.Loop() {
		_, err := importer.ReadLog(bytes.NewReader(log), importer.FileOptions{Now: now})
		require.NoError(b, err)
	}
	b.ReportMetric(float64(b.N*users*days)/b.Elapsed().Seconds(), "rows/s")
}
