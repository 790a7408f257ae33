package disk

import "syscall"

// blockSize is the unit of the counts of blocks. On Linux, Bsize is only the best size for a write, which is far
// larger in a folder that a container shares with its host.
func blockSize(stats syscall.Statfs_t) int64 {
	return int64(stats.Frsize) //nolint:unconvert // The type differs between processors.
}
