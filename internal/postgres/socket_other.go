//go:build !linux

package postgres

import "syscall"

// limitRetransmission has no option to set outside Linux, where the watchdog alone ends a dead connection.
func limitRetransmission(string, string, syscall.RawConn) error { return nil }
