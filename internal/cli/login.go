package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/mdp/qrterminal/v3"
	"golang.org/x/term"

	"beckon/internal/config"
	"beckon/internal/daemon"
	"beckon/internal/setup"
)

// qrRows is the height of WhatsApp's QR code and its caption. The code is about 61 squares high, with a margin of 4,
// and a line holds two rows of squares. Characters that hold more are missing from many fonts, or leave gaps.
const qrRows = 37

type loginCommand struct {
	Phone string `help:"Link by a code for this number, with its country code, in place of a QR." placeholder:"NUMBER"`
}

func (c loginCommand) Run(ctx context.Context, s *session) error {
	var phone string
	if c.Phone != "" {
		var err error
		phone, err = config.ParsePhone(c.Phone)
		if err != nil {
			return err
		}
	}
	bot, err := s.claimLink(ctx)
	if err != nil {
		return err
	}
	if bot.Link.Linked() {
		s.printf("A number is linked already. To link another, run \"beckon logout\" first.\n")
		return nil
	}
	return s.pair(ctx, bot, phone)
}

// pair links a number: by a code if phone is given, and otherwise by a QR.
func (s *session) pair(ctx context.Context, bot *daemon.Bot, phone string) error {
	if phone == "" && s.isTooShortForQR() {
		var err error
		phone, err = s.offerPhoneCode(ctx)
		if err != nil {
			return err
		}
	}
	if err := bot.Link.Pair(ctx, phone, pairingPrompts{s}); err != nil {
		return err
	}
	link, err := bot.DB.Link(ctx)
	if err != nil {
		return err
	}
	s.printf("Linked +%s.\n", link.Account.Phone)
	if bot.Settings.Current().WhatsApp.OwnNumber {
		s.printf("It is your own number, so you are the owner, " +
			"and the bot tells you of trouble in your chat with yourself.\n")
	}
	return nil
}

// isTooShortForQR reports whether the terminal's window would cut off a QR code.
func (s *session) isTooShortForQR() bool {
	if !s.isInteractive() {
		return false
	}
	_, rows, _ := term.GetSize(int(s.out.Fd())) // A size that is unknown is 0.
	return rows > 0 && rows < qrRows
}

// offerPhoneCode returns the number to link by a code, or "" if the person wants the QR code anyway.
func (s *session) offerPhoneCode(ctx context.Context) (phone string, err error) {
	question := fmt.Sprintf("The QR code needs a window of %d lines, and this one is shorter.\n"+
		`To scan it in a browser, press Ctrl-C and run "beckon setup". Or:`, qrRows)
	chosen, err := s.choose(ctx, question,
		"Type a code on the phone", "Show the QR code; I have made the window taller")
	if err != nil {
		return "", err
	}
	if chosen == 1 {
		return "", nil
	}
	err = s.ask(ctx, "The number to link, with the country code", "", func(answer string) error {
		var err error
		phone, err = config.ParsePhone(answer)
		return err
	})
	return phone, err
}

// pairingPrompts shows the steps of linking.
type pairingPrompts struct{ *session }

func (p pairingPrompts) ShowQR(text string) {
	p.printf("\nOn the phone, open WhatsApp > Settings > Linked devices > Link a device, and scan this:\n")
	if !p.isInteractive() {
		p.printf("%s\n", text)
		return
	}
	qrterminal.GenerateHalfBlock(text, qrterminal.L, p.out)
	p.printf("If it won't scan, stop and run \"beckon login --phone NUMBER\".\n")
}

func (p pairingPrompts) AskToScanAgain() {
	p.printf("\nWhatsApp asked for a new code. Scan again, even if the phone said that linking failed.\n")
}

func (p pairingPrompts) ShowCode(code string) {
	p.printf("On the phone, open WhatsApp > Settings > Linked devices > Link a device > "+
		"Link with phone number instead, and enter:\n%s\n", code)
}

func (p pairingPrompts) Passkey(ctx context.Context, options []byte) ([]byte, error) {
	if !p.isInteractive() {
		return nil, errors.New(
			`WhatsApp wants this account's passkey, which takes a terminal; run "beckon login" on one`)
	}
	script := setup.PasskeyScript(printable(string(options)))
	p.printf(`
WhatsApp wants this account's passkey before it links a device.
  1. In a browser that can use the passkey, open https://web.whatsapp.com and its developer console (F12).
  2. Run this line there, and approve the passkey:

%s

  3. Paste what it prints here.
`, script)
	response, err := p.readLine(ctx, "Result: ", false)
	return []byte(response), err
}

func (p pairingPrompts) ConfirmPasskey(ctx context.Context, code string) error {
	answer, err := p.readLine(ctx, "Does the phone show the code "+code+"? (yes/no): ", false)
	if err != nil {
		return err
	}
	if !strings.HasPrefix(strings.ToLower(answer), "y") {
		return errors.New(`the codes differ, so nothing was linked; run "beckon login" again`)
	}
	return nil
}
