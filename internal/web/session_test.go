package web

import (
	"testing"
	"time"
)

func TestASessionEndsAfterThirtyDays(t *testing.T) {
	signIn := time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC)
	session := signSession("token", signIn.Add(sessionLifetime))
	end := signIn.AddDate(0, 0, 30)
	if !isValidSession(session, "token", end.Add(-time.Second)) {
		t.Error("the session ended early")
	}
	if isValidSession(session, "token", end) {
		t.Error("the session outlasted its 30 days")
	}
}
