package media

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/ledongthuc/pdf"
)

// This file is the child process of countPagesInChild. It reads a PDF from standard input and prints its pages' count.

const (
	counterArgument = "--count-pdf-pages"
	// exitOverLimit is the child's status when it ran out of time or memory. Go itself uses 2 for a panic.
	exitOverLimit = 3

	// maxCounterBytes limits all that the child ever allocates, since it collects no garbage.
	maxCounterBytes = 128 << 20
	// maxTreeDepth stops a page tree that contains itself. Real ones have a few levels.
	maxTreeDepth = 64
)

// The child is recognised here and not in main, so that it works in every program that uses this package.
// A test binary would otherwise run its tests again.
func init() { //nolint:gochecknoinits // See above.
	if len(os.Args) != 2 || os.Args[1] != counterArgument {
		return
	}
	limitThisProcess()
	pages, err := countPages(os.Stdin)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Print(pages)
	os.Exit(0)
}

// limitThisProcess ends the process once it has too much memory, or has outlived a parent that would have killed it.
// It watches itself because Linux and macOS share no resource limit that suits a Go program.
func limitThisProcess() {
	// The watcher must run whatever the library is doing, so it gets a thread, and no collection may pause it.
	runtime.GOMAXPROCS(2)
	debug.SetGCPercent(-1)
	deadline := time.Now().Add(countTimeout)
	go func() {
		memory := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
		for now := range time.Tick(time.Millisecond) {
			metrics.Read(memory)
			if memory[0].Value.Uint64() > maxCounterBytes || now.After(deadline) {
				os.Exit(exitOverLimit)
			}
		}
	}()
}

// countPages counts a PDF's pages, and stops soon after maxPages. It may panic, as the library does on a
// malformed file.
func countPages(input io.Reader) (int, error) {
	var file bytes.Buffer
	// Growing step by step would leave garbage that counts against the limit.
	file.Grow(MaxBytes + bytes.MinRead)
	if _, err := file.ReadFrom(input); err != nil {
		return 0, err
	}
	data := file.Bytes()
	// The library refuses PDF 2.0 and anything after the end mark, though neither changes where the pages are.
	copy(data, "%PDF-1.7\n")
	end := bytes.LastIndex(data, []byte(pdfEnd)) + len(pdfEnd)
	data = data[:end]
	reader, err := pdf.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return 0, err
	}
	return countLeaves(reader.Trailer().Key("Root").Key("Pages"), 0)
}

// countLeaves counts the pages under a node of the page tree. The /Count that a file states may be false.
func countLeaves(node pdf.Value, depth int) (int, error) {
	if depth > maxTreeDepth {
		return 0, fmt.Errorf("the page tree has more than %d levels", maxTreeDepth)
	}
	if node.Kind() != pdf.Dict {
		// Another reader may find any number of pages where this one finds nothing.
		return 0, errors.New("a part of the page tree is missing")
	}
	kids := node.Key("Kids")
	isPage := kids.Len() == 0 && node.Key("Type").Name() != "Pages"
	if isPage {
		return 1, nil
	}
	var pages int
	for i := 0; i < kids.Len() && pages <= maxPages; i++ {
		below, err := countLeaves(kids.Index(i), depth+1)
		if err != nil {
			return 0, err
		}
		pages += below
	}
	return pages, nil
}
