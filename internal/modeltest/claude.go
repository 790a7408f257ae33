package modeltest

import (
	"os"
	"path/filepath"
	"testing"

	"beckon/internal/programtest"
)

// Claude returns the path of the real claude program, from BECKON_TEST_CLAUDE. It never looks in
// PATH, so that tests don't run a developer's own installation. Without the variable it skips the
// test, or fails it if BECKON_TEST_ALL is 1.
func Claude(tb testing.TB) string {
	tb.Helper()
	path := os.Getenv("BECKON_TEST_CLAUDE")
	if path == "" {
		const advice = `this test needs the real claude program:` +
			` run "npm install --prefix DIR @anthropic-ai/claude-code"` +
			` and set BECKON_TEST_CLAUDE to DIR/node_modules/@anthropic-ai/claude-code-PLATFORM/claude`
		if os.Getenv("BECKON_TEST_ALL") == "1" {
			tb.Fatal(advice)
		}
		tb.Skip(advice)
	}
	if !filepath.IsAbs(path) {
		tb.Fatalf("BECKON_TEST_CLAUDE is %q, and must be an absolute path", path)
	}
	return path
}

// FakeClaude builds the fake claude program for one test and returns its path.
func FakeClaude(tb testing.TB) string {
	tb.Helper()
	path, err := BuildFakeClaude(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	return path
}

// BuildFakeClaude builds the fake claude program in dir and returns its path. It is for a TestMain
// whose tests share one build. The working directory must be inside the module.
func BuildFakeClaude(dir string) (string, error) {
	path := filepath.Join(dir, "claude")
	if err := programtest.Build("beckon/internal/modeltest/fakeclaude", path); err != nil {
		return "", err
	}
	return path, nil
}
