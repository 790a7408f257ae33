package setup

import (
	"context"
	"sync"
)

// attempt is one try at linking. It is the chat.Pairing that keeps what the link shows, for pages to read.
type attempt struct {
	// givenUp is closed when the attempt is no longer wanted.
	givenUp chan struct{}

	mu    sync.Mutex
	state PairingState
	// answers takes the answer to the passkey step's present question.
	answers chan passkeyAnswer
}

// passkeyAnswer answers one of the two questions of the passkey step.
type passkeyAnswer struct {
	credential []byte
	isSameCode bool
}

func newAttempt(phone string) *attempt {
	return &attempt{givenUp: make(chan struct{}), state: PairingState{Phase: PhaseConnecting, Phone: phone}}
}

func (a *attempt) read() PairingState {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.state
}

// show replaces the state, except for what holds for the whole attempt.
func (a *attempt) show(state PairingState) {
	a.mu.Lock()
	defer a.mu.Unlock()
	state.Phone = a.state.Phone
	state.ScanAgain = a.state.ScanAgain
	a.state = state
}

func (a *attempt) ShowQR(text string) { a.show(PairingState{Phase: PhaseQR, QR: text}) }

func (a *attempt) ShowCode(code string) { a.show(PairingState{Phase: PhaseCode, Code: code}) }

func (a *attempt) AskToScanAgain() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.state.ScanAgain = true
}

func (a *attempt) Passkey(ctx context.Context, optionsJSON []byte) ([]byte, error) {
	answer, err := a.ask(ctx, PairingState{Phase: PhasePasskey, PasskeyScript: PasskeyScript(string(optionsJSON))})
	return answer.credential, err
}

func (a *attempt) ConfirmPasskey(ctx context.Context, code string) error {
	answer, err := a.ask(ctx, PairingState{Phase: PhaseConfirm, Code: code})
	if err != nil {
		return err
	}
	if !answer.isSameCode {
		return errCodesDiffer
	}
	return nil
}

// ask shows a question of the passkey step, and waits for its answer.
func (a *attempt) ask(ctx context.Context, question PairingState) (passkeyAnswer, error) {
	answers := make(chan passkeyAnswer, 1)
	a.mu.Lock()
	question.Phone = a.state.Phone
	a.state = question
	a.answers = answers
	a.mu.Unlock()
	select {
	case answer := <-answers:
		return answer, nil
	case <-ctx.Done():
		return passkeyAnswer{}, ctx.Err()
	}
}

// answer passes an answer on if its question is the one on show. A form that is sent twice thus counts once.
func (a *attempt) answer(phase PairingPhase, answer passkeyAnswer) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.state.Phase != phase {
		return
	}
	a.state = PairingState{Phase: PhaseChecking, Phone: a.state.Phone}
	a.answers <- answer
}
