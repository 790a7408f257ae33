package setup

import (
	"errors"

	"beckon/internal/chat"
)

// BanWarning is shown before a number is linked.
const BanWarning = "Beckon is an unofficial client, and WhatsApp may ban a number that uses one."

var errCodesDiffer = errors.New("the codes differ")

// PasskeyScript is the line that the account holder runs on web.whatsapp.com, the only site that may use the passkey.
func PasskeyScript(optionsJSON string) string {
	return "navigator.credentials.get({publicKey: PublicKeyCredential.parseRequestOptionsFromJSON(" +
		optionsJSON + ")}).then(c => console.log(JSON.stringify(c)))"
}

// explainPairingFailure says why an attempt failed and what to do, for someone who is at the page.
func explainPairingFailure(err error) string {
	if errors.Is(err, errCodesDiffer) {
		return "The codes differed, so nothing was linked. Get a new code and try again."
	}
	if lost, isLost := errors.AsType[*chat.LinkLostError](err); isLost {
		if lost.State == chat.LinkOutdated {
			return lost.Cause + ` Update Beckon, and run "beckon setup" again.`
		}
		return lost.Cause + " Open WhatsApp on the phone to see whether it says more, and try again later."
	}
	if failure, isKnown := errors.AsType[*chat.PairingError](err); isKnown {
		return explainPairingFault(failure.Fault)
	}
	return "Linking failed. Try again. If it fails again, the terminal in which Beckon runs says why."
}

func explainPairingFault(fault chat.PairingFault) string {
	switch fault {
	case chat.PairingUnreachable:
		return "Beckon could not reach WhatsApp. Check that its computer is online and has the right time, " +
			"and try again."
	case chat.PairingExpired:
		return "The code ran out before the phone had linked. Get a new one when the phone is at hand."
	case chat.PairingRejected:
		return "The phone's answer was not accepted. Get a new code and try again."
	case chat.PairingOldPhone:
		return "The phone's WhatsApp is too old to link a device. Update it, and try again."
	case chat.PairingBadNumber:
		return "WhatsApp needs the whole number with its country code, such as +1 555 010 0001."
	case chat.PairingTooManyCodes:
		return "WhatsApp has given this number too many codes. Wait a while, or link by QR code."
	case chat.PairingNoPhoneCode:
		return "WhatsApp gave no code for this number. Check the number, or link by QR code."
	case chat.PairingPasskey:
		return "The passkey step failed or took too long. Try again by QR code, with a browser that has the passkey."
	case chat.PairingInterrupted:
	}
	return "WhatsApp broke off before the phone had linked. Try again."
}
