package phone

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/environ"
)

// Replier sends through phone.reply_command.
type Replier struct {
	Settings *config.Live
	Environ  []string
}

// Reserve takes the screen lock without waiting. The error is ErrScreenBusy if another holds it.
func (r Replier) Reserve() (release func(), err error) {
	return LockScreen(r.Settings.Current().Phone.ScreenLock, "beckon")
}

// Send runs the command once. After an error, the reply may or may not have gone out.
func (r Replier) Send(ctx context.Context, message chat.Outgoing) error {
	settings := r.Settings.Current().Phone
	group, isPhoneGroup := message.Chat.PhoneGroupName()
	switch {
	case len(settings.ReplyCommand) == 0:
		return fmt.Errorf("%w: phone.reply_command is not set", chat.ErrRefused)
	case !isPhoneGroup || message.Reaction:
		return fmt.Errorf("%w: the phone sends only text, and only to its own groups", chat.ErrRefused)
	}
	tooSlow := fmt.Errorf("stopped after %s; see phone.reply_timeout", settings.ReplyTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, settings.ReplyTimeout, tooSlow)
	defer cancel()

	// The command's output is discarded, since it may repeat the text.
	command := exec.CommandContext(ctx, settings.ReplyCommand[0], settings.ReplyCommand[1:]...)
	command.Env = append(environ.WithoutSecrets(r.Environ), "BECKON_GROUP="+group)
	command.Stdin = strings.NewReader(message.Text)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	// A server that the command leaves behind, as adb does, may keep the input open.
	command.WaitDelay = time.Second
	err := command.Run()
	if errors.Is(err, exec.ErrWaitDelay) {
		// The command itself succeeded.
		return nil
	}
	if err != nil {
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		return fmt.Errorf("run phone.reply_command: %w", err)
	}
	return nil
}
