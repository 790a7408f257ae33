package daemon

import (
	"context"
	"fmt"
	"time"

	"beckon/internal/phrase"
)

const (
	phoneWarning = "phone-unseen"
	// phoneWarningAfter leaves time to act. WhatsApp unlinks every device once the phone has been away for
	// about 14 days.
	phoneWarningAfter = 11 * 24 * time.Hour
)

// watchPhone warns the owner before the phone's absence unlinks this device.
func (b *Bot) watchPhone(ctx context.Context) (time.Time, error) {
	link, err := b.DB.Link(ctx)
	if err != nil {
		return time.Time{}, err
	}
	if !b.Settings.Current().WhatsApp.Enabled || link.PhoneSeen.IsZero() {
		return time.Time{}, nil
	}
	away := b.DB.Now().Sub(link.PhoneSeen)
	if away < phoneWarningAfter {
		return time.Time{}, nil
	}
	return time.Time{}, b.warn(ctx, phoneWarning, func(say phrase.Warnings) string {
		return fmt.Sprintf(say.PhoneAway, link.Account.Phone, away/(24*time.Hour))
	})
}
