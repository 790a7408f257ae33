package monitor

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"syscall"
)

var errNotAURL = errors.New("it is not a web address")

// unsentError is a failure before there was a connection to send a request on.
type unsentError struct{ error }

// statusError is an answer that is no success.
type statusError int

func (status statusError) Error() string {
	if status >= http.StatusMultipleChoices && status < http.StatusBadRequest {
		return fmt.Sprintf("the server redirected (status %d), which is not followed; give the final address", status)
	}
	return fmt.Sprintf("the server answered with status %d", status)
}

// withoutURL says in other words why a server was not reached. The error's own text would name the URL or its host,
// and some services put their secret in the host's name.
func withoutURL(err error) error {
	if _, isLookup := errors.AsType[*net.DNSError](err); isLookup {
		return errors.New("the server's name could not be looked up")
	}
	if _, isCertificate := errors.AsType[*tls.CertificateVerificationError](err); isCertificate {
		return errors.New("the server's certificate is not trusted")
	}
	if failure, isNetwork := errors.AsType[net.Error](err); isNetwork && failure.Timeout() {
		return fmt.Errorf("the server didn't answer within %s", requestTimeout)
	}
	if cause, isSystem := errors.AsType[syscall.Errno](err); isSystem {
		return fmt.Errorf("the server was not reached: %w", cause)
	}
	return errors.New("the server gave no usable answer")
}
