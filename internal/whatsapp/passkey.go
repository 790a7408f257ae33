package whatsapp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/types/events"

	"beckon/internal/chat"
)

var errNotCredential = errors.New("the answer is not the JSON of a credential")

// startPasskeyStep runs a step of the passkey check and sends its failure to stepErrors. The step gets its own
// goroutine, so that a prompt that ignores its context can't block the attempt. The QR codes issued so far
// no longer work.
func (r *registration) startPasskeyStep(ctx context.Context, step func(context.Context) error) {
	tooLate := passkeyFailed(fmt.Errorf("not finished within %v", r.timing.passkey))
	r.setDeadline(r.timing.passkey, tooLate)
	go func() {
		ctx, cancel := context.WithTimeout(ctx, r.timing.passkey)
		defer cancel()
		if err := step(ctx); err != nil {
			failure := passkeyFailed(err)
			if errors.Is(ctx.Err(), context.DeadlineExceeded) {
				failure = tooLate
			}
			offer(r.stepErrors, failure)
		}
	}()
}

// presentPasskey has the person sign WhatsApp's challenge with their passkey, and sends the result.
func (r *registration) presentPasskey(ctx context.Context, request *events.PairPasskeyRequest) error {
	options, err := json.Marshal(request.PublicKey)
	if err != nil {
		return fmt.Errorf("encode the request: %w", err)
	}
	answer, err := r.ui.Passkey(ctx, options)
	if err != nil {
		return err
	}
	var response types.WebAuthnResponse
	if err := json.Unmarshal(answer, &response); err != nil {
		return errNotCredential
	}
	if len(response.RawID) == 0 || len(response.Response.Signature) == 0 {
		return errNotCredential
	}
	return r.client.SendPasskeyResponse(ctx, &response)
}

func (r *registration) confirmPasskey(ctx context.Context, confirmation *events.PairPasskeyConfirmation) error {
	if !confirmation.SkipHandoffUX {
		if err := r.ui.ConfirmPasskey(ctx, confirmation.Code); err != nil {
			return err
		}
	}
	return r.client.SendPasskeyConfirmation(ctx)
}

func passkeyFailed(cause error) error {
	return pairingError(chat.PairingPasskey,
		`WhatsApp wants this account's passkey to link a device, and that step failed (%w); `+
			`run "beckon login" to try again, by QR and with a browser that has the passkey`, cause)
}
