package disk

import "golang.org/x/sys/unix"

// IsMountedFile reports whether a file is mounted by itself, as it can be in a container. Linux tells that
// from version 5.8 on.
func IsMountedFile(path string) bool {
	var stats unix.Statx_t
	if err := unix.Statx(unix.AT_FDCWD, path, 0, 0, &stats); err != nil {
		return false
	}
	isFile := stats.Mode&unix.S_IFMT == unix.S_IFREG
	return isFile && stats.Attributes&unix.STATX_ATTR_MOUNT_ROOT != 0
}
