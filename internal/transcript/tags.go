package transcript

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beckon/internal/chat"
	"beckon/internal/lazyregexp"
	"beckon/internal/markup"
	"beckon/internal/store"
)

const (
	// maxTags keeps an answer from notifying a whole group.
	maxTags = 5
	// maxTagAttempts bounds the work that one answer can cause.
	maxTagAttempts = 50
	// maxLabelChars is more than the longest name, with the number that may follow it.
	maxLabelChars = 72
)

var (
	// meansEverybody matches the words that tag a whole group, whoever has taken one as their name.
	meansEverybody = lazyregexp.New(`^(all|everyone|everybody|here|כולם|todos|tous|alle|tutti|все|الجميع)$`)
	// continuesName matches what makes a name part of an address, of a longer name, or of a numbered label.
	continuesName = lazyregexp.New(`^([.@][a-zA-Z0-9]|_+[\pL\pN]|-\p{Lu}|\pN|\pM| ?\(\d+\))`)
	// startsSurname matches a word after a first name that shows it to be someone else's.
	startsSurname = lazyregexp.New(`^ \p{Lu}\p{Ll}`)
)

// roster has everyone whom a name in an answer may mean, by nameKey.
type roster struct {
	byName, byFirstName map[string][]store.Member
}

// FindTags finds each "@" in a rendered answer that is followed by the name of just one of the current members:
// their name in this prompt, or their first name. It tags only the first few, and nobody who has opted out.
func (w *Writer) FindTags(text string, current []store.Member, optedOut []chat.MemberID) []chat.Tag {
	names := w.rosterOf(current)
	verbatim := markup.VerbatimSpans(text)
	var tags []chat.Tag
	from := 0
	for range maxTagAttempts {
		offset := strings.IndexByte(text[from:], '@')
		if offset < 0 || len(tags) == maxTags {
			break
		}
		start := from + offset
		from = start + 1
		if !canStartTag(text[:start]) {
			continue
		}
		member, length := names.memberNamed(text[from:])
		isCurrent := slices.ContainsFunc(current, func(m store.Member) bool { return m.ID == member.ID })
		if !isCurrent || slices.Contains(optedOut, member.ID) {
			continue
		}
		end := from + length
		if slices.ContainsFunc(verbatim, func(span []int) bool { return span[0] < end && start < span[1] }) {
			continue
		}
		tags = append(tags, chat.Tag{Start: start, End: end, Person: member.Person})
		from = end
	}
	return tags
}

// rosterOf lists the current members and all whom the prompt names. One who has left or opted out can't be tagged,
// but their name must not tag someone else either.
func (w *Writer) rosterOf(current []store.Member) roster {
	names := roster{byName: map[string][]store.Member{}, byFirstName: map[string][]store.Member{}}
	for _, member := range w.taken {
		label := w.labels[member.ID]
		if member.ID == 0 {
			label = w.botName
		}
		addName(names.byName, label, member)
		addName(names.byFirstName, firstWord(label), member)
	}
	for _, member := range current {
		addName(names.byName, member.Label(), member)
		addName(names.byFirstName, firstWord(member.Name), member)
	}
	// "Member" is no first name, though it begins the label of a member whose name is unknown.
	delete(names.byFirstName, nameKey(firstWord(store.Member{}.Label())))
	return names
}

func addName(members map[string][]store.Member, name string, member store.Member) {
	key := nameKey(name)
	// Digits would tag by number, which the model must not be able to do.
	isNumber := strings.ContainsFunc(key, unicode.IsDigit) && !strings.ContainsFunc(key, unicode.IsLetter)
	if key == "" || isNumber || meansEverybody.MatchString(key) {
		return
	}
	if !slices.ContainsFunc(members[key], func(m store.Member) bool { return m.ID == member.ID }) {
		members[key] = append(members[key], member)
	}
}

// memberNamed finds the longest name that a text begins with, and its length in bytes. The member is zero unless
// that name fits just one.
func (r roster) memberNamed(text string) (store.Member, int) {
	for _, end := range slices.Backward(possibleNameEnds(text)) {
		key := nameKey(text[:end])
		members := r.byName[key]
		if len(members) == 0 && !startsSurname.MatchString(text[end:]) {
			members = r.byFirstName[key]
		}
		if len(members) == 1 {
			return members[0], end
		}
		if len(members) > 1 {
			break
		}
	}
	return store.Member{}, 0
}

// possibleNameEnds lists the offsets at which a name that begins a text could end.
func possibleNameEnds(text string) []int {
	var ends []int
	chars := 0
	for offset, last := range text {
		chars++
		if chars > maxLabelChars || last == '\n' || offset == 0 && unicode.IsSpace(last) {
			break
		}
		_, size := utf8.DecodeRuneInString(text[offset:])
		end := offset + size
		next, _ := utf8.DecodeRuneInString(text[end:])
		splitsWord := unicode.IsLetter(next) && !runsOnWithoutSpaces(next) && !runsOnWithoutSpaces(last)
		if !unicode.IsSpace(last) && !splitsWord && !continuesName.MatchString(text[end:]) {
			ends = append(ends, end)
		}
	}
	return ends
}

// canStartTag reports whether an "@" after this text is no part of an address or a word. Hebrew and Arabic join
// their prepositions to a name.
func canStartTag(before string) bool {
	// An underscore may also open italics, so what stands before it decides.
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(before, "_.+-"))
	if unicode.In(last, unicode.Hebrew, unicode.Arabic) || runsOnWithoutSpaces(last) {
		return true
	}
	return !unicode.IsLetter(last) && !unicode.IsNumber(last) && last != '@'
}

// runsOnWithoutSpaces reports whether a letter is of a script in which the next word or particle may touch a name.
func runsOnWithoutSpaces(letter rune) bool {
	return unicode.In(letter, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai,
		unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

// nameKey is a name's appearance with its words kept apart, so that "Dan a" is not "Dana".
func nameKey(name string) string {
	words := strings.Fields(name)
	for i, word := range words {
		words[i] = appearance(word)
	}
	return strings.Join(words, " ")
}

func firstWord(name string) string {
	first, _, _ := strings.Cut(name, " ")
	return first
}
