// Package e2e drives the built binary through the WhatsApp stand-in, as its users would.
package e2e

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"

	signallog "go.mau.fi/libsignal/logger"

	"beckon/internal/modeltest"
	"beckon/internal/programtest"
)

// programs names the variable that holds the folder with the binaries under test.
const programs = "BECKON_E2E_PROGRAMS"

func TestMain(m *testing.M) {
	if err := run(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(m *testing.M) error {
	dir, err := os.MkdirTemp("", "beckon-e2e-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	flags := []string{"-tags=standin"}
	if raceDetector {
		flags = append(flags, "-race")
	}
	if err := programtest.Build("beckon", filepath.Join(dir, "beckon"), flags...); err != nil {
		return err
	}
	if _, err := modeltest.BuildFakeClaude(dir); err != nil {
		return err
	}
	if err := os.Setenv(programs, dir); err != nil {
		return err
	}
	// The library makes its logger on first use, without a lock, and the tests run in parallel.
	signallog.Debug()
	// Scenarios mostly wait, so more of them than there are cores can run at once.
	flag.Parse()
	given := false
	flag.Visit(func(f *flag.Flag) { given = given || f.Name == "test.parallel" })
	if !given && !raceDetector {
		if err := flag.Set("test.parallel", strconv.Itoa(4*runtime.NumCPU())); err != nil {
			return err
		}
	}
	m.Run()
	return nil
}

func program(name string) string { return filepath.Join(os.Getenv(programs), name) }

// dependOnSources has "go test" run the scenarios again after a change to the product. They run it as
// another program, so the cache knows of its files only if a test has looked at them.
func dependOnSources(t testing.TB) {
	// Once in a run is enough, and the first test to come here leaves a mark beside the programs.
	err := os.Mkdir(program("sources-were-read"), 0o700)
	if errors.Is(err, fs.ErrExist) {
		return
	}
	must(t, err)
	for _, path := range []string{"../main.go", "../go.mod", "../internal"} {
		must(t, filepath.WalkDir(path, func(_ string, _ fs.DirEntry, err error) error { return err }))
	}
}
