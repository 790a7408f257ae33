package recall

import (
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/terms"
)

const (
	// maxAddressRunes is how much of a message is read for whom it speaks to.
	maxAddressRunes = 200
	// maxTags bounds the work for one message, since each tag may be compared with every name.
	maxTags = 3
)

// addressBook tells whom a message speaks to, among the senders of the messages that a search has read.
type addressBook struct {
	// byFirstWord files each name under its first word, which is usually the first name.
	byFirstWord map[string][]nameWords
	all         []nameWords
}

// nameWords is a sender's name as terms.Split gives it.
type nameWords struct {
	id    chat.MemberID
	words []string
	// sound is that of the first word.
	sound terms.Sound
}

func newAddressBook(members []store.Member, near []store.Neighbour) addressBook {
	isNear := map[chat.MemberID]bool{}
	for _, n := range near {
		isNear[n.Sender] = true
	}
	book := addressBook{byFirstWord: map[string][]nameWords{}}
	for _, member := range members {
		if !isNear[member.ID] {
			continue
		}
		words := terms.Split(member.Name)
		if len(words) == 0 {
			continue
		}
		name := nameWords{id: member.ID, words: words, sound: terms.SoundOf(words[0])}
		book.byFirstWord[words[0]] = append(book.byFirstWord[words[0]], name)
		book.all = append(book.all, name)
	}
	return book
}

// addressees returns those whom a text tags first with @, and those with whose name it opens.
func (b addressBook) addressees(text string) []chat.MemberID {
	var addressed []chat.MemberID
	for _, part := range strings.SplitN(clip(text, maxAddressRunes), "@", 1+maxTags) {
		addressed = append(addressed, b.namedAtStart(part)...)
	}
	return addressed
}

// namedAtStart returns the senders whose names the start of a text matches most fully.
func (b addressBook) namedAtStart(text string) []chat.MemberID {
	const longestName = 40
	words := terms.Split(clip(text, longestName))
	if len(words) == 0 {
		return nil
	}
	var fullest []chat.MemberID
	var most int
	for _, name := range b.namesStartingWith(words[0]) {
		matched := 1
		for matched < min(len(words), len(name.words)) && words[matched] == name.words[matched] {
			matched++
		}
		// "The" alone doesn't name "The Boss".
		if matched < len(name.words) && len(terms.Name(strings.Join(words[:matched], " "))) == 0 {
			continue
		}
		if matched > most {
			fullest, most = nil, matched
		}
		if matched == most {
			fullest = append(fullest, name.id)
		}
	}
	return fullest
}

// namesStartingWith looks a word up in its own script and, failing that, in the others.
func (b addressBook) namesStartingWith(word string) []nameWords {
	if names, found := b.byFirstWord[word]; found {
		return names
	}
	var alike []nameWords
	read := newReading(word, word)
	for _, name := range b.all {
		if isAcrossScripts(read, name.sound) {
			alike = append(alike, name)
		}
	}
	return alike
}

// speaksTo reports whether a line addresses the sender of another.
func (l line) speaksTo(other line) bool {
	return l.Sender != other.Sender && slices.Contains(l.addressees, other.Sender)
}
