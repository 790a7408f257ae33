package whatsapp

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/types/events"

	"beckon/internal/chat"
)

const tryAgain = `run "beckon login" to try again`

// Pairing is the person's side of linking. What it is shown is secret and must stay out of logs.
type Pairing interface {
	// ShowQR shows text as a QR code, in place of any earlier one.
	ShowQR(text string)
	// AskToScanAgain says that a scan did not link. ShowQR follows with the code to scan now.
	AskToScanAgain()
	// ShowCode shows the code to type on the phone.
	ShowCode(code string)
	// Passkey has the account holder pass optionsJSON, as publicKey, to navigator.credentials.get on
	// web.whatsapp.com, and returns the credential's JSON. ctx carries the deadline.
	Passkey(ctx context.Context, optionsJSON []byte) (responseJSON []byte, err error)
	// ConfirmPasskey returns nil once the person has seen the same code on the phone.
	ConfirmPasskey(ctx context.Context, code string) error
}

// Pair links an account: by a code if phone holds its number's digits, else by QR. It returns once
// the phone's first sync has gone quiet and Rooms is delivered. The connection stays up until Close,
// and Run may follow. After an error, Linked tells whether the pairing itself was made.
func (l *Link) Pair(ctx context.Context, phone string, ui Pairing) error {
	ctx, done := l.beginOperation(ctx)
	defer done()
	if l.Linked() {
		return errors.New(`an account is already linked; run "beckon logout" first to link another`)
	}
	l.fetchVersionOnce(ctx)
	err := l.register(ctx, phone, ui)
	if lost, is := errors.AsType[*chat.LinkLostError](err); is && lost.State == chat.LinkOutdated {
		l.hangUp()
		l.fetchVersion(ctx)
		err = l.register(ctx, phone, ui)
	}
	if err != nil {
		return errors.Join(err, l.erasePairing())
	}
	l.linked.Store(true)
	l.phoneSeen(time.Now())

	if err := l.finishFirstSync(ctx); err != nil {
		if _, lost := errors.AsType[*chat.LinkLostError](err); lost {
			return err
		}
		return fmt.Errorf(`the device is linked, but its first sync did not finish; run "beckon start" to go on: %w`, err)
	}
	l.report(chat.LinkStatus{State: chat.LinkConnected})
	return nil
}

// finishFirstSync makes the first login, and stays for the keys and names that the phone sends only once.
func (l *Link) finishFirstSync(ctx context.Context) error {
	// WhatsApp asks for a new connection once it has recorded the pairing.
	select {
	case <-l.signals.broken:
	case <-time.After(l.timing.restart):
	case <-ctx.Done():
		return ctx.Err()
	}
	login, cancel := context.WithTimeout(ctx, 2*l.timing.login)
	defer cancel()
	if err := l.connect(login); err != nil {
		return err
	}
	if err := awaitQuiet(ctx, l.signals.syncing, l.timing.quiet, l.timing.maxFirstSync); err != nil {
		return err
	}
	// The socket may have dropped meanwhile.
	login, cancel = context.WithTimeout(ctx, l.timing.login)
	defer cancel()
	if err := l.connect(login); err != nil {
		return err
	}
	return l.listRooms(ctx)
}

// registration is one attempt to be accepted by the phone. It reads the library's events and not its
// QR channel, which goes on showing dead codes during the passkey step and hangs up when they run out.
type registration struct {
	client *whatsmeow.Client
	timing timing
	phone  string
	ui     Pairing

	// shown is the QR code on show, if any, and codes are those that follow it.
	shown string
	codes []string
	// deadline is when the current code or step lapses, and lapsed is the error if no code is left.
	deadline    <-chan time.Time
	deadlineErr error
	// stepErrors reports the outcome of each step that waits for the person.
	stepErrors chan error
}

func (l *Link) register(ctx context.Context, phone string, ui Pairing) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	l.pairingSecret.setReplaceable(phone == "")
	defer l.pairingSecret.setReplaceable(false)
	dialling, stop := context.WithTimeoutCause(ctx, l.timing.login, errSilent)
	defer stop()
	if err := l.dial(dialling); err != nil {
		return fmt.Errorf("could not reach WhatsApp; check the network and the clock, and %s: %w", tryAgain, err)
	}
	r := &registration{client: l.client.Load(), timing: l.timing, phone: phone, ui: ui, stepErrors: make(chan error, 4)}
	r.setDeadline(l.timing.query, fmt.Errorf("WhatsApp offered no code to link with; %s", tryAgain))
	for {
		var err error
		select {
		case event := <-l.signals.pairing:
			if _, paired := event.(*events.PairSuccess); paired {
				return nil
			}
			err = r.handleEvent(ctx, event)
		case <-r.deadline:
			err = r.nextCode(l.timing.nextQR)
		case err = <-r.stepErrors:
		case <-l.signals.dropped:
			if !r.client.IsConnected() {
				err = fmt.Errorf("WhatsApp closed the connection before the phone had linked; %s", tryAgain)
			}
		case status := <-l.signals.lost:
			err = &chat.LinkLostError{LinkStatus: status}
		case <-ctx.Done():
			err = ctx.Err()
		}
		if err != nil {
			return err
		}
	}
}

// setDeadline ends the attempt with lapsed unless something happens within limit.
func (r *registration) setDeadline(limit time.Duration, lapsed error) {
	r.shown, r.codes = "", nil
	r.deadline, r.deadlineErr = time.After(limit), lapsed
}

func (r *registration) handleEvent(ctx context.Context, event any) error {
	switch event := event.(type) {
	case *events.QR:
		r.codes, r.deadlineErr = event.Codes, fmt.Errorf("the code expired before the phone had linked; %s", tryAgain)
		if r.phone != "" {
			if err := r.requestCode(ctx); err != nil {
				return err
			}
		}
		return r.nextCode(r.timing.firstQR)
	case secretReplaced:
		r.redraw(event.secret)
	case *events.PairPasskeyRequest:
		r.startPasskeyStep(ctx, func(ctx context.Context) error { return r.presentPasskey(ctx, event) })
	case *events.PairPasskeyConfirmation:
		r.startPasskeyStep(ctx, func(ctx context.Context) error { return r.confirmPasskey(ctx, event) })
	case *events.PairPasskeyError:
		return passkeyFailed(event.Error)
	case *events.PairError:
		return fmt.Errorf("the phone's answer was not accepted; %s: %w", tryAgain, event.Error)
	case *events.QRScannedWithoutMultidevice:
		return fmt.Errorf("the phone's WhatsApp is too old to link a device; update it and %s", tryAgain)
	}
	return nil
}

// nextCode moves on to the next QR code. A typed code lasts as long as all of them together.
func (r *registration) nextCode(lifetime time.Duration) error {
	if len(r.codes) == 0 {
		return r.deadlineErr
	}
	if r.phone == "" {
		r.shown = r.codes[0]
		r.ui.ShowQR(r.shown)
	}
	r.codes, r.deadline = r.codes[1:], time.After(lifetime)
	return nil
}

func (r *registration) requestCode(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, r.timing.query)
	defer cancel()
	// WhatsApp accepts only the name of a common browser and system here.
	code, err := r.client.PairPhone(ctx, r.phone, true, whatsmeow.PairClientChrome, "Chrome (Linux)")
	switch {
	case errors.Is(err, whatsmeow.ErrPhoneNumberTooShort), errors.Is(err, whatsmeow.ErrPhoneNumberIsNotInternational):
		return errors.New("give the whole number with its country code, such as +1 555 010 0001")
	case errors.Is(err, whatsmeow.ErrIQRateOverLimit):
		return errors.New(`WhatsApp has given this number too many codes; wait, or run "beckon login" without --phone to link by QR`)
	case err != nil:
		return fmt.Errorf(`WhatsApp gave no code; check the number, or run "beckon login" without --phone to link by QR: %w`, err)
	}
	r.ui.ShowCode(code)
	return nil
}
