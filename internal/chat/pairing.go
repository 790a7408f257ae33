package chat

import "context"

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

// PairingFault is the reason why an attempt to link failed.
type PairingFault int

// The faults.
const (
	PairingUnreachable PairingFault = iota + 1
	PairingInterrupted
	PairingExpired
	PairingRejected
	PairingOldPhone
	PairingBadNumber
	PairingTooManyCodes
	PairingNoPhoneCode
	PairingPasskey
)

// PairingError is a failed attempt to link. Its text is for a terminal, and Fault lets a page use its own words.
type PairingError struct {
	Fault PairingFault
	Err   error
}

func (e *PairingError) Error() string { return e.Err.Error() }

func (e *PairingError) Unwrap() error { return e.Err }
