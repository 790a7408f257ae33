package ingest

import (
	"context"
	"regexp"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// maxMentions bounds the lookups that one message can cause.
const maxMentions = 256

var mention = regexp.MustCompile(`@\d+`)

// textWithNames puts names where WhatsApp has a mention's digits.
func (a *arrival) textWithNames(ctx context.Context) (string, error) {
	var mentioned []store.Member
	for _, person := range a.Mentions[:min(len(a.Mentions), maxMentions)] {
		member, err := a.mentionedMember(ctx, person)
		if err != nil {
			return "", err
		}
		mentioned = append(mentioned, member)
	}
	text := mention.ReplaceAllStringFunc(a.Text, func(written string) string {
		digits := strings.TrimPrefix(written, "@")
		for _, member := range mentioned {
			if member.LID == digits || member.Phone == digits {
				return "@" + member.Label()
			}
		}
		return written
	})
	return text, nil
}

// mentionedMember finds or stores a person who is mentioned. The bot gets its own name, and is not stored.
func (a *arrival) mentionedMember(ctx context.Context, person chat.Person) (store.Member, error) {
	if a.isBot(person) {
		bot := chat.Person{LID: a.account.LID, Phone: a.account.Phone, Name: a.listed.Bot.Name}
		return store.Member{Person: bot}, nil
	}
	// The name on someone's own messages is preferred to the one in the account's address book.
	known, _, err := a.tx.FindMember(ctx, person)
	if err != nil {
		return store.Member{}, err
	}
	if known.Name != "" {
		person.Name = known.Name
	}
	return a.ensureMember(ctx, person)
}

// isBot reports whether a person is the bot. Nobody is on the owner's own number, where the account is a human.
func (a *arrival) isBot(person chat.Person) bool {
	return !a.settings.WhatsApp.OwnNumber && person.Is(a.account)
}
