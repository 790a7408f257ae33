// Package programtest finds or builds the programs that tests run. Without an outside one a test is skipped,
// unless BECKON_TEST_ALL is 1: a full run must not pass by leaving tests out.
package programtest

import (
	"os"
	"os/exec"
	"testing"
)

// Find returns the path of a program in PATH. The remedy says how to install it.
func Find(tb testing.TB, name, remedy string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(tb, "this test needs "+name+": "+remedy)
	}
	return path
}

// Missing ends a test that lacks a program, and says why.
func Missing(tb testing.TB, why string) {
	tb.Helper()
	if os.Getenv("BECKON_TEST_ALL") == "1" {
		tb.Fatal(why)
	}
	tb.Skip(why)
}
