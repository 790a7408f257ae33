package setup

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"beckon/internal/chat"
)

// Linker is the linked device.
type Linker interface {
	Pair(ctx context.Context, phone string, ui chat.Pairing) error
	Linked() bool
}

// PairingPhase is how far an attempt to link has come.
type PairingPhase string

// The phases.
const (
	PhaseIdle       PairingPhase = "idle"
	PhaseConnecting PairingPhase = "connecting"
	PhaseQR         PairingPhase = "qr"
	PhaseCode       PairingPhase = "code"
	PhasePasskey    PairingPhase = "passkey"
	PhaseConfirm    PairingPhase = "confirm"
	// PhaseChecking follows an answer in the passkey step, until WhatsApp has replied.
	PhaseChecking PairingPhase = "checking"
	// PhaseSyncing means that the phone has linked, and is sending the account's groups.
	PhaseSyncing PairingPhase = "syncing"
	PhaseFailed  PairingPhase = "failed"
)

// PairingState is what to show of an attempt. It holds secrets, and must stay out of logs.
type PairingState struct {
	Phase PairingPhase
	// Phone is the number that a code was asked for, or empty for a QR code.
	Phone string
	// QR is the text of the QR code, and ScanAgain says that an earlier scan did not link.
	QR        string
	ScanAgain bool
	// Code is the one to type on the phone, or in PhaseConfirm the one to compare with the phone's.
	Code          string
	PasskeyScript string
	// Failure says what went wrong and what to do.
	Failure string
}

// Pairer links a number for pages, which come and go while an attempt lasts. All pages see the same attempt.
type Pairer struct {
	link Linker
	// asked holds an attempt until PairWhenAsked takes it up.
	asked chan *attempt

	mu      sync.Mutex
	current *attempt
}

// NewPairer returns a Pairer that does nothing until PairWhenAsked is called.
func NewPairer(link Linker) *Pairer { return &Pairer{link: link, asked: make(chan *attempt, 1)} }

// Start asks for a QR code, or for a code to type if phone holds a number's digits. If that attempt is under way
// already, it does nothing. An attempt of another kind is given up.
func (p *Pairer) Start(phone string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.link.Linked() {
		return
	}
	if p.current != nil {
		state := p.current.read()
		if state.Phone == phone && state.Phase != PhaseFailed {
			return
		}
	}
	p.giveUp()
	p.current = newAttempt(phone)
	p.asked <- p.current
}

// Stop gives up the attempt, unless the phone has linked already.
func (p *Pairer) Stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.link.Linked() {
		p.giveUp()
	}
}

func (p *Pairer) giveUp() {
	if p.current == nil {
		return
	}
	close(p.current.givenUp)
	p.current = nil
	select {
	case <-p.asked:
	default:
	}
}

// State is what to show now.
func (p *Pairer) State() PairingState {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.current == nil:
		return PairingState{Phase: PhaseIdle}
	case p.link.Linked():
		return PairingState{Phase: PhaseSyncing}
	}
	return p.current.read()
}

// AnswerPasskey passes on what the passkey's script printed. A text that is no credential is refused here, since
// it would end the whole attempt.
func (p *Pairer) AnswerPasskey(printed string) error {
	var credential struct {
		RawID string `json:"rawId"`
	}
	err := json.Unmarshal([]byte(printed), &credential)
	if err != nil || credential.RawID == "" {
		return errors.New("that is not what the line prints; copy all of it, from the first { to the last }")
	}
	p.answer(PhasePasskey, passkeyAnswer{credential: []byte(printed)})
	return nil
}

// ConfirmPasskey passes on whether the phone shows the same code.
func (p *Pairer) ConfirmPasskey(isSame bool) {
	p.answer(PhaseConfirm, passkeyAnswer{isSameCode: isSame})
}

func (p *Pairer) answer(phase PairingPhase, answer passkeyAnswer) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current != nil {
		p.current.answer(phase, answer)
	}
}

// PairWhenAsked waits for Start, and makes that attempt. It returns the attempt's error, which the pages are told of
// too. An attempt that was given up has none.
func (p *Pairer) PairWhenAsked(ctx context.Context) error {
	var asked *attempt
	select {
	case <-ctx.Done():
		return nil
	case asked = <-p.asked:
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-asked.givenUp:
			cancel()
		case <-ctx.Done():
		}
	}()
	err := p.link.Pair(ctx, asked.read().Phone, asked)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.link.Linked() {
		// This also drops an attempt that was asked for just as the phone linked.
		p.giveUp()
	} else {
		asked.show(PairingState{Phase: PhaseFailed, Failure: explainPairingFailure(err)})
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}
