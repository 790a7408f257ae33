package phone

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
)

// replyWith runs a script, whose $0 is file, as the reply command.
func replyWith(t *testing.T, script, file string, timeout time.Duration) Replier {
	return Replier{
		Settings: liveSettings(t, config.Phone{ReplyCommand: []string{"/bin/sh", "-c", script, file},
			ReplyTimeout: timeout}),
		Environ: []string{"PATH=/usr/bin:/bin", "OPENAI_API_KEY=made-up", "ANTHROPIC_API_KEY=made-up",
			"ANDROID_SERIAL=serial", "BECKON_GROUP=stale"},
	}
}

func toFamily(text string) chat.Outgoing {
	return chat.Outgoing{Chat: chat.PhoneGroupAddress("Family"), Text: text}
}

func TestReplyCommandGetsTextAndGroupButNoKeys(t *testing.T) {
	file := filepath.Join(t.TempDir(), "sent")
	replier := replyWith(t, `{ echo "$BECKON_GROUP $ANDROID_SERIAL$OPENAI_API_KEY$ANTHROPIC_API_KEY"; cat; } >>"$0"`,
		file, patience)
	must(t, replier.Send(t.Context(), toFamily("$(id) \"שלום\"\n")))
	reaction := toFamily("👀")
	reaction.Reaction = true
	if err := replier.Send(t.Context(), reaction); !errors.Is(err, chat.ErrRefused) {
		t.Errorf("a reaction gave %v", err)
	}
	if got, _ := os.ReadFile(file); string(got) != "Family serial\n$(id) \"שלום\"\n" {
		t.Errorf("the command got %q", got)
	}
}

func TestReplyFailuresRepeatNoOutput(t *testing.T) {
	for want, replier := range map[string]Replier{
		"exit status 3":       replyWith(t, "cat >&2; exit 3", "", patience),
		"phone.reply_timeout": replyWith(t, "sleep 60", "", 100*time.Millisecond),
	} {
		if err := replier.Send(t.Context(), toFamily("private")); err == nil ||
			!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "private") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestStoppingAReplyKillsItsChildren(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	replier := replyWith(t, `sleep 60 >"$0" & wait`, path, time.Minute)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	sent := make(chan error)
	go func() { sent <- replier.Send(ctx, toFamily("hello")) }()
	pipe, err := os.Open(path)
	must(t, err)
	defer pipe.Close()
	cancel()
	if err := <-sent; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	began := time.Now()
	if _, err := io.ReadAll(pipe); err != nil || time.Since(began) > patience {
		t.Errorf("the child lived on: %v", err)
	}
}
