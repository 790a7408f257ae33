package command

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// namedMembers are those whom a command's words may mean, and the duration that stood beside the name.
type namedMembers struct {
	members  []store.Member
	duration time.Duration
}

// nameAndDuration is one way to read a command's arguments.
type nameAndDuration struct {
	name     string
	duration time.Duration
}

// mayNameMember reports whether the command has words that can be a member's name or number.
func (c Command) mayNameMember() bool { return c.takesMember && c.rest != "" && !c.hasMention }

// NamesMember reports whether the command's words name someone in a group. That makes "@claude mute Dana" a command,
// where "@claude mute swans are which colour?" is a question.
func (c Command) NamesMember(ctx context.Context, db store.Reader, group chat.GroupID) (bool, error) {
	if !c.mayNameMember() {
		return false, nil
	}
	named, err := c.findNamed(ctx, db, group)
	return len(named.members) > 0, err
}

// findNamed returns the members of a group whom the command's words may mean.
func (c Command) findNamed(ctx context.Context, db store.Reader, group chat.GroupID) (namedMembers, error) {
	candidates, err := membersToChooseFrom(ctx, db, group)
	if err != nil {
		return namedMembers{}, err
	}
	for _, reading := range c.readings() {
		if members := membersCalled(candidates, reading.name); len(members) > 0 {
			return namedMembers{members, reading.duration}, nil
		}
	}
	return namedMembers{}, nil
}

// readings are the ways to part the arguments into a name and a duration. The name alone comes first, since the end
// of "Dana M" also spells a minute.
func (c Command) readings() []nameAndDuration {
	readings := []nameAndDuration{{name: c.arguments}, {c.rest, c.duration}}
	if c.readArguments == nil {
		return readings
	}
	words := strings.Fields(c.arguments)
	for start := max(1, len(words)-maxDurationWords); start < len(words); start++ {
		var ending Command
		if rest := readDuration(&ending, words[start:]); len(rest) == 0 {
			readings = append(readings, nameAndDuration{strings.Join(words[:start], " "), ending.duration})
		}
	}
	return readings
}

// membersToChooseFrom returns a group's present members or, where WhatsApp doesn't list them, all who have written.
// Those who are muted are among them, even if they have left.
func membersToChooseFrom(ctx context.Context, db store.Reader, group chat.GroupID) ([]store.Member, error) {
	members, isKnown, err := db.CurrentMembers(ctx, group)
	if err != nil {
		return nil, err
	}
	if !isKnown {
		if members, err = db.Senders(ctx, group); err != nil {
			return nil, err
		}
	}
	mutes, err := db.Mutes(ctx, group, db.Now())
	if err != nil {
		return nil, err
	}
	for _, mute := range mutes {
		if !slices.ContainsFunc(members, func(m store.Member) bool { return m.ID == mute.ID }) {
			members = append(members, mute.Member)
		}
	}
	return members, nil
}

// membersCalled returns those who have this number or this whole name. If there are none, it returns those whose name
// has these words, such as a first name.
func membersCalled(members []store.Member, typed string) []store.Member {
	typedWords := nameWords(typed)
	number, isNumber := readPhoneNumber(typed)
	var whole, partial []store.Member
	for _, member := range members {
		words := nameWords(member.Label())
		switch {
		case isNumber && number.isOf(member), store.SameName(member.Label(), typed):
			whole = append(whole, member)
		case len(typedWords) == 0:
			// A name that is only emoji must be typed as it is.
		case slices.EqualFunc(words, typedWords, store.SameName):
			whole = append(whole, member)
		case hasAllWords(words, typedWords):
			partial = append(partial, member)
		}
	}
	if len(whole) > 0 {
		return whole
	}
	return partial
}

// nameWords leaves out the emoji and punctuation with which people decorate their names.
func nameWords(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.N, unicode.M) || unicode.Is(unicode.Variation_Selector, r)
	})
}

func hasAllWords(words, wanted []string) bool {
	for _, want := range wanted {
		if !slices.ContainsFunc(words, func(word string) bool { return store.SameName(word, want) }) {
			return false
		}
	}
	return true
}
