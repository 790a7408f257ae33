package chatexport

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"beckon/internal/lazyregexp"
)

// separators are what apps and file systems put between the words of a file's name.
const separators = `[\s_:+-]`

var (
	// iosFileName is "WhatsApp Chat - NAME" in any language.
	iosFileName = lazyregexp.New(`(?i)(?:whatsapp|واتساب)(?:[\s_-]*[\pL\pM]+){0,2}?[\s_]+[-–—][\s_]+(.+)`)
	// retypedFileName is "WhatsApp chat" with other words around it, as people and other programs write it.
	retypedFileName = lazyregexp.New(`(?i)^(.*?)whats[\s_-]?app[\s_.-]*chats?(\PL.*)?$`)
	nameWord        = lazyregexp.New(`[^\s_.,:()\[\]–—-]+`)
	extensions      = lazyregexp.New(`(?i)(?:\.(?:txt|zip))+$`)
	// copyNumber is what a browser or a phone adds to the name of a second download.
	copyNumber = lazyregexp.New(`[\s_]*\(\d{1,2}\)$`)
	quotedText = lazyregexp.New(`["“„«]([^"“”„«»]+)["”“»]`)
)

// maxPastNames bounds the names that are kept from a file's notices. The latest are kept.
const maxPastNames = 100

// chatClues is what a file's notices say about which chat it is.
type chatClues struct {
	// pastNames are those that the group was created with or renamed to.
	pastNames []string
	// directLine is the first notice that only a direct chat has, or zero.
	directLine int
	isGroup    bool
}

// add notes what a notice shows: a name that the group had, or that the chat is a direct one.
func (c *chatClues) add(r judgedRecord) {
	if len(r.notice) > maxNotice {
		return
	}
	folded := fold(r.notice)
	if namingEvents.occursIn(folded) {
		c.isGroup = true
		for _, quoted := range quotedText.FindAllStringSubmatch(visible(r.notice), -1) {
			c.pastNames = append(c.pastNames, strings.Clone(quoted[1]))
		}
		c.pastNames = c.pastNames[max(0, len(c.pastNames)-maxPastNames):]
	} else if c.directLine == 0 && directChatEvents.occursIn(folded) {
		c.directLine = r.line
	}
}

// OtherChat says why the file is not the export of a group that goes by these names. It returns "" if the file is
// that group's, and also if it doesn't show whose it is.
func (f *File) OtherChat(groupNames ...string) string {
	isGroupName := func(name string) bool {
		return slices.ContainsFunc(groupNames, func(own string) bool { return nameKey(own) == nameKey(name) })
	}
	isNamed := false
	for _, fileName := range f.source.fileNames() {
		names := chatNamesIn(fileName)
		if len(names) == 0 {
			continue
		}
		if !slices.ContainsFunc(names, isGroupName) {
			return fmt.Sprintf("it is named for the chat %q", names[0])
		}
		isNamed = true
	}
	title := visible(f.habits.title)
	past := f.clues.pastNames
	isDirectChat := f.clues.directLine != 0 && !f.clues.isGroup && len(f.Senders) <= 2
	switch {
	case title != "" && !isGroupName(title):
		return fmt.Sprintf("line %d shows that it is the chat %q", f.habits.titleLine, title)
	case title != "" || isNamed:
		return ""
	case len(past) > 0 && !slices.ContainsFunc(past, isGroupName):
		return fmt.Sprintf("its notices call the group %q", past[len(past)-1])
	case isDirectChat:
		return fmt.Sprintf("line %d shows that it is a chat with one person", f.clues.directLine)
	}
	return ""
}

// fileNames are the names that WhatsApp may have given: the file's, the chat's inside a zip, and that of the
// folder which a zip was unpacked into.
func (s *source) fileNames() []string {
	own := filepath.ToSlash(s.path)
	paths := []string{own}
	if s.member != nil {
		paths = append(paths, s.member.Name)
	}
	var names []string
	for _, p := range paths {
		name := path.Base(p)
		names = append(names, name)
		if strings.HasPrefix(strings.TrimPrefix(name, "_"), "chat") {
			names = append(names, path.Base(path.Dir(p)))
		}
	}
	return names
}

// chatNamesIn returns each way to read a chat's name out of a file's, or none.
func chatNamesIn(fileName string) []string {
	whole := extensions.ReplaceAllString(norm.NFC.String(visible(fileName)), "")
	original := extensions.ReplaceAllString(copyNumber.ReplaceAllString(whole, ""), "")
	var patterns []*lazyregexp.Regexp
	for form := range strings.SplitSeq(string(androidFileNames), "|") {
		patterns = append(patterns, fileNamePattern(form))
	}
	patterns = append(patterns, iosFileName)

	var names []string
	// A group's own name may end like a copy's.
	for _, candidate := range []string{original, whole} {
		for _, pattern := range patterns {
			if match := pattern.FindStringSubmatch(candidate); match != nil {
				names = append(names, match[1])
			}
		}
	}
	if len(names) == 0 {
		return retypedChatNamesIn(original)
	}
	return names
}

// retypedChatNamesIn reads a name such as "whatsapp_chat_Dr_Levi". A group's own name may open or end with a word
// that tells nothing, so each reading with or without those words is returned, the shortest first.
func retypedChatNamesIn(fileName string) []string {
	match := retypedFileName.FindStringSubmatch(fileName)
	if match == nil {
		return nil
	}
	words := nameWord.FindAllString(match[1]+" "+match[2], -1)
	first := slices.IndexFunc(words, mayNameChat)
	if first < 0 {
		return nil
	}
	last := len(words) - 1
	for !mayNameChat(words[last]) {
		last--
	}
	var names []string
	for from := first; from >= 0; from-- {
		for to := last; to < len(words); to++ {
			names = append(names, strings.Join(words[from:to+1], " "))
		}
	}
	return names
}

// mayNameChat is false for numbers, dates and the words that anyone might put in the name of any export.
func mayNameChat(word string) bool {
	const fillers wordList = "export|exports|exported|backup|copy|of|my|our|the|with|from|group|history|log|file|" +
		"text|txt|zip|data|archive|messages|transcript|import|download|full|all|new|old|latest|final|part|v|" +
		"android|ios|iphone|web|desktop|sample|example|test|verlauf|kopie|copia"
	letters := strings.TrimFunc(strings.ToLower(word), unicode.IsDigit)
	return letters != "" && !fillers.has(letters)
}

// fileNamePattern turns one of androidFileNames into a pattern that captures the chat's name.
func fileNamePattern(form string) *lazyregexp.Regexp {
	words := strings.FieldsFunc(form, func(r rune) bool { return r == ' ' || r == '-' })
	for i, word := range words {
		words[i] = strings.ReplaceAll(regexp.QuoteMeta(word), `\*`, `(.+)`)
	}
	return lazyregexp.New(`(?i)` + strings.Join(words, separators+"+"))
}

// nameKey is what remains of a chat's name in any file's name: its letters, digits and emoji.
func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.So) && !unicode.Is(unicode.Variation_Selector, r) {
			return r
		}
		return -1
	}, norm.NFC.String(cases.Fold().String(name)))
}
