package e2e

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/watest"
)

// HoldTranscriber sets up a speech engine that says when it has begun, and then waits to be given its text.
func (r *room) HoldTranscriber() (awaitStart func(), finish func(text string)) {
	folder := r.t.TempDir()
	started, words := filepath.Join(folder, "started"), filepath.Join(folder, "words")
	must(r.t, syscall.Mkfifo(started, 0o600))
	must(r.t, syscall.Mkfifo(words, 0o600))
	set(r.install, "speech.transcribe_command", []string{"sh", "-c", `echo > "$0"; cat "$1"`, started, words, "{input}"})
	awaitStart = func() {
		_, err := os.ReadFile(started)
		must(r.t, err)
	}
	return awaitStart, func(text string) { must(r.t, os.WriteFile(words, []byte(text), 0o600)) }
}

func TestWhatIsWithdrawnDuringATranscriptionReachesNoModel(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		typed    bool
		withdraw func(r *room, question *watest.Sent)
		reason   chat.Reason
	}{
		"deleted":        {false, func(r *room, q *watest.Sent) { r.Dana.Revokes(q).WaitConfirmed() }, chat.Withdrawn},
		"typed, deleted": {true, func(r *room, q *watest.Sent) { r.Dana.Revokes(q).WaitConfirmed() }, chat.Withdrawn},
		"switched off":   {false, func(r *room, _ *watest.Sent) { r.Run("off") }, chat.SwitchedOff},
		"forgotten": {false, func(r *room, _ *watest.Sent) {
			r.Dana.RepliesTo(r.ReplyTo(r.Dana.Says(r.Group, "!forget me")), "yes").WaitConfirmed()
		}, chat.Withdrawn},
	} {
		t.Run(name, func(t *testing.T) {
			r := ownNumber(t)
			note := r.spoken("Hello")
			awaitStart, finish := r.HoldTranscriber()
			reply := r.Start().ReplyTo(r.Omer.Says(r.Group, "@claude hello"))
			var question *watest.Sent
			if c.typed {
				question = r.Dana.RepliesTo(r.Omer.Send(r.Group, note), "@claude what does he say?")
			} else {
				note.AudioMessage.ContextInfo = r.quoting(reply)
				question = r.Dana.Send(r.Group, note)
			}
			awaitStart()
			c.withdraw(r, question)
			finish("where is the key?")
			r.Decides(c.reason)
			equal(t, "model calls", len(r.Model.Requests()), 1)
		})
	}
}

func TestAQuestionAboutAPictureWaitsForTheLink(t *testing.T) {
	t.Parallel()
	for name, caption := range map[string]string{"its own picture": "@claude what is this?", "one just before": ""} {
		t.Run(name, func(t *testing.T) {
			r := ownNumber(t)
			r.useBackend(config.BackendOpenAI)
			defer r.Start().HoldModel("never sent")()
			question := r.Dana.Send(r.Group, r.WhatsApp.NewImage(photo(t, 8), caption).Message)
			if caption == "" {
				question = r.Dana.Says(r.Group, "@claude what is this?")
			}
			r.Model.Next()
			r.Kill()
			r.WhatsApp.RefuseUpgrades(503)
			equal(t, "the answer", r.Start().ReplyTo(question).Text, "🤖 OK")
			equal(t, "pictures", len(r.Model.Next().Attachments), 1)
		})
	}
}
