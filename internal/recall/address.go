package recall

import (
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/terms"
)

// maxAddressRunes is how much of a message is read for whom it speaks to.
const maxAddressRunes = 200

// addressBook tells whom a message speaks to, among the senders of the messages that a search has read.
type addressBook struct {
	// byFirstWord files each name under its first word, which is usually the first name.
	byFirstWord map[string][]nameWords
}

// nameWords is a sender's name as terms.Split gives it.
type nameWords struct {
	id    chat.MemberID
	words []string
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
		if words := terms.Split(member.Name); len(words) > 0 {
			book.byFirstWord[words[0]] = append(book.byFirstWord[words[0]], nameWords{member.ID, words})
		}
	}
	return book
}

// addressees returns those whom a text tags with @, and those with whose name it opens.
func (b addressBook) addressees(text string) []chat.MemberID {
	var addressed []chat.MemberID
	for part := range strings.SplitSeq(clip(text, maxAddressRunes), "@") {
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
	for first, names := range b.byFirstWord {
		if isAcrossScripts(reading{word: word, as: word}, first) {
			alike = append(alike, names...)
		}
	}
	return alike
}

// speaksTo reports whether a line addresses the sender of another.
func (l line) speaksTo(other line) bool {
	return l.Sender != other.Sender && slices.Contains(l.addressees, other.Sender)
}
