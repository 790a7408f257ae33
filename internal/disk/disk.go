// Package disk reads how much room a disk has, and how a path reaches its disk.
package disk

import (
	"fmt"
	"syscall"
)

// lowBytes is the room below which a disk is nearly full, unless that is over a tenth of it.
const lowBytes = 500 << 20

// Space is a disk's room, in bytes.
type Space struct {
	// Free leaves out what the system keeps for its administrator.
	Free  int64
	Total int64
}

// Measure returns the room on the disk that holds a folder.
func Measure(folder string) (Space, error) {
	var stats syscall.Statfs_t
	if err := syscall.Statfs(folder, &stats); err != nil {
		return Space{}, fmt.Errorf("read the free space in %s: %w", folder, err)
	}
	size := blockSize(stats)
	return Space{Free: int64(stats.Bavail) * size, Total: int64(stats.Blocks) * size}, nil
}

// IsNearlyFull reports whether the owner should make room. It is false for a file system that tells no size.
func (s Space) IsNearlyFull() bool { return s.Free < s.lowMark() }

// HasRoom reports whether a disk is well clear of being nearly full. The gap between the two keeps a disk that
// hovers around the mark from being reported again and again.
func (s Space) HasRoom() bool { return s.Free >= 2*s.lowMark() }

func (s Space) lowMark() int64 { return min(lowBytes, s.Total/10) }
