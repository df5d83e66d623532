// Package released tests that the data of each earlier release opens whole. A file
// in testdata holds what one release left behind after the same story: Redis's keys
// and a backup, or a data file, with what that release answered. record_test.go
// makes such files, once, from a release's binary.
package released
