//go:build !linux

package disk

import "syscall"

// blockSize is the unit of the counts of blocks.
func blockSize(stats syscall.Statfs_t) int64 { return int64(stats.Bsize) }
