package storetest

import (
	"golang.org/x/sys/unix"

	"beckon/internal/disk"
)

// memoryFolder returns the system's folder in memory, and whether tests can use it. In a container it is often small,
// and may not hold programs.
func memoryFolder() (path string, isUsable bool) {
	const folder, neededBytes = "/dev/shm", 2 << 30
	if err := unix.Access(folder, unix.W_OK); err != nil {
		return "", false
	}
	var stats unix.Statfs_t
	if err := unix.Statfs(folder, &stats); err != nil {
		return "", false
	}
	space, err := disk.Measure(folder)
	if err != nil {
		return "", false
	}
	return folder, stats.Flags&unix.ST_NOEXEC == 0 && space.Free >= neededBytes
}
