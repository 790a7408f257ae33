package ingest

import (
	"context"
	"regexp"
	"slices"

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
	return mention.ReplaceAllStringFunc(a.Text, func(written string) string {
		digits := written[1:]
		if i := slices.IndexFunc(mentioned, func(m store.Member) bool { return m.LID == digits || m.Phone == digits }); i >= 0 {
			return "@" + mentioned[i].Label()
		}
		return written
	}), nil
}

func (a *arrival) mentionedMember(ctx context.Context, person chat.Person) (store.Member, error) {
	if a.isBot(person) {
		return store.Member{Person: chat.Person{LID: a.account.LID, Phone: a.account.Phone, Name: a.listed.Bot.Name}}, nil
	}
	// The name that someone signs their own messages with comes before the address book's.
	known, _, err := a.tx.FindMember(ctx, person)
	if err != nil {
		return store.Member{}, err
	}
	if known.Name != "" {
		person.Name = known.Name
	}
	return a.ensureMember(ctx, person)
}

// isBot is false on the owner's own number, where the account is a human.
func (a *arrival) isBot(person chat.Person) bool {
	return !a.settings.WhatsApp.OwnNumber && person.Is(a.account)
}
