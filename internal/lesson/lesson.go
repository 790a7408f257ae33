// Package lesson has the limits on notes and lists, and the checks that they pass on every way in: a tool, a command
// in chat, or the command line. It decides from values alone.
package lesson

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"beckon/internal/markup"
	"beckon/internal/secret"
	"beckon/internal/terms"
)

// The limits are for each group.
const (
	MaxNotes      = 300
	MaxTitleChars = 60
	MaxNoteChars  = 1000
	MaxLists      = 30
	// MaxItems is for each list.
	MaxItems     = 200
	MaxItemChars = 100
)

// Fault is why something can't be taught.
type Fault int

// The faults. Fine is the absence of one.
const (
	Fine Fault = iota
	NoTitle
	NoText
	TitleTooLong
	NoteTooLong
	ItemTooLong
	HoldsSecret
	NotPlainText
)

// String names the cause in English, for the model and for the command line.
func (f Fault) String() string {
	switch f {
	case Fine:
	case NoTitle:
		return "the title is empty"
	case NoText:
		return "the text is empty"
	case TitleTooLong:
		return fmt.Sprintf("a title may have at most %d characters", MaxTitleChars)
	case NoteTooLong:
		return fmt.Sprintf("a note may have at most %d characters", MaxNoteChars)
	case ItemTooLong:
		return fmt.Sprintf("an item may have at most %d characters", MaxItemChars)
	case HoldsSecret:
		return "it holds what looks like a credential, such as an API key"
	case NotPlainText:
		return "it must be plain UTF-8 text, without a model's special tokens"
	}
	return ""
}

// OneLine is a title or an item as it is checked and stored. Each run of white space becomes one space.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// CheckNote returns why a note can't be stored, or Fine. The secrets are the bot's own.
func CheckNote(title, text string, secrets []string) Fault {
	if utf8.RuneCountInString(text) > MaxNoteChars {
		return NoteTooLong
	}
	return check(title, text, secrets)
}

// CheckItem is CheckNote for one item of a list.
func CheckItem(title, item string, secrets []string) Fault {
	if utf8.RuneCountInString(item) > MaxItemChars {
		return ItemTooLong
	}
	return check(title, item, secrets)
}

func check(title, text string, secrets []string) Fault {
	// They are scanned as one, since a credential could be split between them.
	words := title + "\n" + text
	switch {
	case utf8.RuneCountInString(title) > MaxTitleChars:
		return TitleTooLong
	case terms.Fold(title) == "":
		return NoTitle
	case terms.Fold(text) == "":
		return NoText
	case !utf8.ValidString(words), markup.StripControlTokens(words) != words:
		return NotPlainText
	}
	if _, found := secret.Scan(words, secrets); found {
		return HoldsSecret
	}
	return Fine
}
