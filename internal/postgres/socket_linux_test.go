package postgres

import (
	"net"
	"testing"

	"golang.org/x/sys/unix"
)

func TestSocketsLimitRetransmission(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(err)
	defer listener.Close()
	config, err := parse("postgres://" + listener.Addr().String())
	check(err)
	conn, err := config.DialFunc(t.Context(), "tcp", listener.Addr().String())
	check(err)
	defer conn.Close()
	socket, err := conn.(*watchedConn).Conn.(*net.TCPConn).SyscallConn()
	check(err)
	check(socket.Control(func(fd uintptr) {
		limit, err := unix.GetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT)
		if int64(limit) != unacknowledgedLimit.Milliseconds() {
			t.Errorf("TCP_USER_TIMEOUT is %d (%v)", limit, err)
		}
	}))
}
