// Command fakeclaude plays the claude program for tests on a machine that lacks it. It reads one
// stream-json message, makes one request to a loopback ANTHROPIC_BASE_URL, and reports the outcome
// in the real program's shapes. It never retries and runs no tools, so it proves nothing about the
// real program's lockdown.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
)

const version = "2.1.358"

type options struct {
	version                                  bool
	model, tools, systemFile, permissionMode string
	effort                                   string
}

func main() {
	if err := run(parseFlags()); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

func parseFlags() options {
	var o options
	flag.BoolVar(&o.version, "version", false, "print the version")
	flag.StringVar(&o.model, "model", "", "the model to ask")
	flag.StringVar(&o.effort, "effort", "", "the effort to ask for")
	flag.StringVar(&o.tools, "tools", "", "the tools to advertise")
	flag.StringVar(&o.systemFile, "system-prompt-file", "", "the file that holds the system prompt")
	flag.StringVar(&o.permissionMode, "permission-mode", "default", "the mode to report")
	for name := range strings.FieldsSeq(
		"print verbose restricted safe-mode strict-mcp-config disable-slash-commands no-session-persistence") {
		flag.Bool(name, false, "ignored")
	}
	for name := range strings.FieldsSeq(
		"input-format output-format allowedTools disallowedTools setting-sources settings max-turns max-budget-usd") {
		flag.String(name, "", "ignored")
	}
	flag.Parse()
	return o
}

func run(o options) error {
	if o.version {
		fmt.Println(version, "(Claude Code)")
		return nil
	}
	// Like the real program, it fixes the system prompt at start and is silent until it has input.
	system, err := os.ReadFile(o.systemFile)
	if err != nil {
		return fmt.Errorf("read system prompt: %w", err)
	}
	var input struct{ Message json.RawMessage }
	if err := json.NewDecoder(os.Stdin).Decode(&input); errors.Is(err, io.EOF) {
		return nil
	} else if err != nil {
		return fmt.Errorf("read input: %w", err)
	}

	tools := strings.FieldsFunc(o.tools, func(r rune) bool { return r == ',' })
	if err := reportInit(o, tools); err != nil {
		return err
	}
	call := request{Model: o.model, MaxTokens: 64000, System: string(system)}
	call.Messages = []json.RawMessage{input.Message}
	call.Output.Effort = o.effort
	for _, name := range tools {
		call.Tools = append(call.Tools, tool{Name: name})
	}
	return report(send(call))
}
