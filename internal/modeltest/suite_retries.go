package modeltest

import (
	"testing"
	"time"

	"beckon/internal/model"
)

// Retries checks that a back end tries again when that may help, and not for long.
func (s Suite) Retries(t *testing.T) {
	for name, test := range map[string]func(*trial){
		"a passing failure is retried":            retriesAPassingFailure,
		"a lasting failure is given up on":        boundsItsRetries,
		"a rejected request is not repeated":      doesNotRepeatARejection,
		"retry-after is honoured":                 waitsAsTold,
		"a wait past the deadline is not sat out": doesNotWaitInVain,
	} {
		s.run(t, name, func(t *trial) {
			t.settings.Timeout = time.Minute
			test(t)
		})
	}
}

func retriesAPassingFailure(t *trial) {
	t.server.Script(Reply{Status: 529})
	t.wantOK()
}

func boundsItsRetries(t *trial) {
	t.server.Always(Reply{Status: 503})
	_, err := t.ask(suitePrompt)
	WantFault(t, err, model.FaultUnavailable, "503")
	if attempts := len(t.server.Requests()); attempts != 3 {
		t.Errorf("made %d attempts, want 3", attempts)
	}
}

func doesNotRepeatARejection(t *trial) {
	t.server.Always(Reply{Status: 400, Text: "Your credit balance is too low."})
	_, err := t.ask(suitePrompt)
	WantFault(t, err, model.FaultLimit, "credit")
	if attempts := len(t.server.Requests()); attempts != 1 {
		t.Errorf("made %d attempts, want 1", attempts)
	}
}

func waitsAsTold(t *trial) {
	const wait = 2 * time.Second
	refused := make(chan time.Time, 1)
	t.server.Default(func(Request) Reply {
		select {
		case first := <-refused:
			if waited := time.Since(first); waited < wait {
				return Reply{Text: "too soon, after " + waited.String()}
			}
			return Reply{Text: "OK"}
		default:
			refused <- time.Now()
			return Reply{Status: 429, RetryAfter: wait}
		}
	})
	t.wantOK()
}

func doesNotWaitInVain(t *trial) {
	t.server.Always(Reply{Status: 429, RetryAfter: patience + 10*time.Second})
	_, err := t.ask(suitePrompt)
	WantFault(t, err, model.FaultLimit, "rate limit")
}
