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

// registration is one attempt to be accepted by the phone. It reads the library's events and not its
// QR channel, which goes on showing dead codes during the passkey step and hangs up when they run out.
type registration struct {
	client *whatsmeow.Client
	timing timing
	phone  string
	ui     chat.Pairing

	// shown is the QR code on show, if any, and codes are those that follow it.
	shown string
	codes []string
	// deadline is when the current code or step expires, and deadlineErr is the error if no code is left then.
	deadline    <-chan time.Time
	deadlineErr error
	// stepErrors reports the failure of a passkey step.
	stepErrors chan error
}

// register dials, shows codes and follows the pairing events, until the phone accepts or the attempt fails.
func (l *Link) register(ctx context.Context, phone string, ui chat.Pairing) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	l.pairingSecret.setReplaceable(phone == "")
	defer l.pairingSecret.setReplaceable(false)
	dialling, stop := context.WithTimeoutCause(ctx, l.timing.login, errSilent)
	defer stop()
	if err := l.dial(dialling); err != nil {
		return pairingError(chat.PairingUnreachable,
			"could not reach WhatsApp; check the network and the clock, and %s: %w", tryAgain, err)
	}
	r := &registration{
		client:     l.client.Load(),
		timing:     l.timing,
		phone:      phone,
		ui:         ui,
		stepErrors: make(chan error, 4),
	}
	noCode := pairingError(chat.PairingInterrupted, "WhatsApp offered no code to link with; %s", tryAgain)
	r.setDeadline(l.timing.query, noCode)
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
				err = pairingError(chat.PairingInterrupted,
					"WhatsApp closed the connection before the phone had linked; %s", tryAgain)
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

func pairingError(fault chat.PairingFault, format string, values ...any) error {
	return &chat.PairingError{Fault: fault, Err: fmt.Errorf(format, values...)}
}

// setDeadline discards the QR codes, and makes the attempt fail with err unless it moves on within limit.
func (r *registration) setDeadline(limit time.Duration, err error) {
	r.shown = ""
	r.codes = nil
	r.deadline = time.After(limit)
	r.deadlineErr = err
}

func (r *registration) handleEvent(ctx context.Context, event any) error {
	switch event := event.(type) {
	case *events.QR:
		r.codes = event.Codes
		r.deadlineErr = pairingError(chat.PairingExpired, "the code expired before the phone had linked; %s", tryAgain)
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
		return pairingError(chat.PairingRejected, "the phone's answer was not accepted; %s: %w", tryAgain, event.Error)
	case *events.QRScannedWithoutMultidevice:
		return pairingError(chat.PairingOldPhone,
			"the phone's WhatsApp is too old to link a device; update it and %s", tryAgain)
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
	r.codes = r.codes[1:]
	r.deadline = time.After(lifetime)
	return nil
}

// requestCode asks WhatsApp for a code to type on the phone, and shows it.
func (r *registration) requestCode(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, r.timing.query)
	defer cancel()
	// WhatsApp accepts only the name of a common browser and system here.
	code, err := r.client.PairPhone(ctx, r.phone, true, whatsmeow.PairClientChrome, "Chrome (Linux)")
	if err != nil {
		return explainNoCode(err)
	}
	r.ui.ShowCode(code)
	return nil
}

// explainNoCode turns the failure to get a code into an error that says what to do.
func explainNoCode(err error) error {
	const useQR = `run "beckon login" without --phone to link by QR`
	switch {
	case isAny(err, whatsmeow.ErrPhoneNumberTooShort, whatsmeow.ErrPhoneNumberIsNotInternational):
		return pairingError(chat.PairingBadNumber,
			"give the whole number with its country code, such as +1 555 010 0001")
	case errors.Is(err, whatsmeow.ErrIQRateOverLimit):
		return pairingError(chat.PairingTooManyCodes,
			"WhatsApp has given this number too many codes; wait, or %s", useQR)
	default:
		return pairingError(chat.PairingNoPhoneCode, "WhatsApp gave no code; check the number, or %s: %w", useQR, err)
	}
}
