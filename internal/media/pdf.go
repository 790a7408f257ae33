package media

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"time"

	"beckon/internal/chat"
	"beckon/internal/model"
)

const (
	// maxPages is the most that any of Claude's models takes.
	maxPages = 600
	// countTimeout is for a busy machine. An ordinary PDF is counted in a few hundredths of a second.
	countTimeout = 15 * time.Second
	pdfEnd       = "%%EOF"
)

func readPDF(data []byte) (File, error) {
	if len(data) > MaxBytes {
		return File{}, fmt.Errorf("%w: a PDF may have %d MiB", chat.ErrMediaTooLarge, MaxBytes>>20)
	}
	if !bytes.Contains(data, []byte(pdfEnd)) {
		return File{}, fmt.Errorf("%w: the PDF has no end", chat.ErrMediaCorrupt)
	}
	pages, err := countPagesInChild(data)
	if err != nil {
		return File{}, err
	}
	if pages == 0 {
		return File{}, fmt.Errorf("%w: the PDF has no pages", chat.ErrMediaCorrupt)
	}
	if pages > maxPages {
		return File{}, fmt.Errorf("%w: a PDF may have %d pages", chat.ErrMediaTooLarge, maxPages)
	}
	return File{Attachment: model.Attachment{MediaType: model.PDF, Data: data, Pages: pages}}, nil
}

// countPagesInChild counts in a second process of this program. A few crafted bytes can make the PDF library loop
// forever, overflow its stack or ask for any amount of memory, and Go can recover from none of those.
func countPagesInChild(data []byte) (int, error) {
	self, err := os.Executable()
	if err != nil {
		return 0, fmt.Errorf("find the program that counts a PDF's pages: %w", err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), countTimeout)
	defer cancel()
	child := exec.CommandContext(ctx, self, counterArgument)
	// The child needs none of the keys that the environment may hold.
	child.Env = []string{}
	child.Stdin = bytes.NewReader(data)
	output, err := child.Output()
	if exit, ran := errors.AsType[*exec.ExitError](err); ran {
		return 0, explainExit(ctx, exit)
	}
	if err != nil {
		return 0, fmt.Errorf("start the process that counts a PDF's pages: %w", err)
	}
	return strconv.Atoi(string(output))
}

// explainExit returns the error for a child that failed to count: it either hit a limit or couldn't read the PDF.
func explainExit(ctx context.Context, exit *exec.ExitError) error {
	timedOut := ctx.Err() != nil
	if timedOut || exit.ExitCode() == exitOverLimit {
		return fmt.Errorf("%w: counting the PDF's pages takes too much time or memory", chat.ErrMediaTooLarge)
	}
	return fmt.Errorf("%w: the PDF's pages can't be counted, as it is encrypted or malformed", chat.ErrMediaUnsupported)
}
