package whatsapp

import (
	"context"
	"fmt"

	"go.mau.fi/whatsmeow/types"

	"beckon/internal/chat"
)

// LearnNumbers asks WhatsApp for the LIDs of those numbers whose LID isn't known, so that their
// holders are recognised in groups that hide numbers.
func (l *Link) LearnNumbers(ctx context.Context, phones []string) error {
	if !l.online.Load() {
		return chat.ErrOffline
	}
	ctx, cancel := context.WithTimeout(ctx, l.timing.query)
	defer cancel()
	client := l.client.Load()
	var unknown []types.JID
	for _, phone := range phones {
		person := directoryOf(client.Store).complete(ctx, chat.Person{Phone: phone})
		if person.LID == "" {
			unknown = append(unknown, phoneJID(person))
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	if _, err := client.GetUserInfo(ctx, unknown); err != nil {
		return fmt.Errorf("look up numbers: %w", err)
	}
	return nil
}
