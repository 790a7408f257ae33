package ingest

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/lazyregexp"
	"beckon/internal/store"
)

const (
	// maxMentions bounds the lookups that one message can cause.
	maxMentions = 256
	// A tag of the bot beside up to fewTags others calls it in any group, and beside manyTags or more in none.
	fewTags, manyTags = 3, 20
)

var mention = lazyregexp.New(`@\d+`)

// completeMentions gives a mention its member's other identity, where the text tags them by that one. It goes by
// the text's tags, since an announcement may mention everybody and tag no one.
func (a *arrival) completeMentions(ctx context.Context) error {
	if len(a.Mentions) == 0 {
		return nil
	}
	a.Mentions = slices.Clone(a.Mentions)
	for _, tag := range mention.FindAllString(a.Text, maxMentions) {
		digits := strings.TrimPrefix(tag, "@")
		for _, identity := range []chat.Person{{LID: digits}, {Phone: digits}} {
			member, found, err := a.tx.FindMember(ctx, identity)
			if err != nil {
				return err
			}
			if i := slices.IndexFunc(a.Mentions, member.Is); found && i >= 0 {
				a.Mentions[i].LID = cmp.Or(a.Mentions[i].LID, member.LID)
				a.Mentions[i].Phone = cmp.Or(a.Mentions[i].Phone, member.Phone)
			}
		}
	}
	return nil
}

// taggedMembers finds or stores the members whom the text tags.
func (a *arrival) taggedMembers(ctx context.Context) ([]store.Member, error) {
	var mentioned []store.Member
	visible := a.visibleMentions()
	for _, person := range visible[:min(len(visible), maxMentions)] {
		member, err := a.mentionedMember(ctx, person)
		if err != nil {
			return nil, err
		}
		mentioned = append(mentioned, member)
	}
	return mentioned, nil
}

// withNames puts names where WhatsApp has a mention's digits.
func withNames(text string, mentioned []store.Member) string {
	return mention.ReplaceAllStringFunc(text, func(written string) string {
		digits := strings.TrimPrefix(written, "@")
		for _, member := range mentioned {
			if member.LID == digits || member.Phone == digits {
				return "@" + member.Label()
			}
		}
		return written
	})
}

// visibleMentions returns those of the mentioned people whom the text tags.
func (a *arrival) visibleMentions() []chat.Person {
	if len(a.Mentions) == 0 {
		return nil
	}
	written := map[string]bool{}
	for _, tag := range mention.FindAllString(a.Text, -1) {
		written[strings.TrimPrefix(tag, "@")] = true
	}
	var visible []chat.Person
	for _, person := range a.Mentions {
		tagsBot := a.isBot(person) && (written[a.account.LID] || written[a.account.Phone])
		if tagsBot || written[person.LID] || written[person.Phone] {
			visible = append(visible, person)
		}
	}
	return visible
}

// tagsNearlyEverybody reports whether the text tags more than a few members, and at least three quarters of them.
func (a *arrival) tagsNearlyEverybody(ctx context.Context) (bool, error) {
	tagged := len(slices.DeleteFunc(a.visibleMentions(), a.isBot))
	if tagged <= fewTags {
		return false, nil
	}
	if tagged >= manyTags {
		return true, nil
	}
	room, found, err := a.tx.Room(ctx, a.Chat)
	if err != nil {
		return false, err
	}
	others := room.Size - 2 // The size includes the sender and the bot.
	return found && 4*tagged >= 3*others, nil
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
