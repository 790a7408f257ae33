//go:build !linux

package disk

// IsMountedFile is always false, since macOS mounts only folders.
func IsMountedFile(string) bool { return false }
