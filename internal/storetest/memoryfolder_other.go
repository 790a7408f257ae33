//go:build !linux

package storetest

// memoryFolder finds none, since only Linux has a folder in memory by default.
func memoryFolder() (path string, isUsable bool) { return "", false }
