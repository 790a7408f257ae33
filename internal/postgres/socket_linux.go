package postgres

import (
	"errors"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// limitRetransmission makes a socket fail after unacknowledgedLimit. Keepalives stop while sent data is
// unacknowledged, and Linux would then retransmit for a quarter of an hour.
func limitRetransmission(network, _ string, socket syscall.RawConn) error {
	if !strings.HasPrefix(network, "tcp") {
		return nil
	}
	var optionErr error
	err := socket.Control(func(fd uintptr) {
		limit := int(unacknowledgedLimit.Milliseconds())
		optionErr = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, limit)
	})
	if err != nil {
		return err
	}
	// Some sandboxes lack the option. The watchdog still ends a dead connection there.
	if errors.Is(optionErr, unix.ENOPROTOOPT) {
		return nil
	}
	return optionErr
}
