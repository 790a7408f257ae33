package command

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"beckon/internal/config"
	"beckon/internal/lazyregexp"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

const (
	maxBytes = 1000
	// maxSpellingWords is the length of the longest spelling of a command.
	maxSpellingWords = 4
	noLevel          = -1
	maxLevel         = len(phrase.Commands{}.Tones) - 1
)

// Command is a command as it was typed.
type Command struct {
	entry
	// spelling is the verb as it was typed, and spelledIn the languages that spell it so.
	spelling  string
	spelledIn []phrase.Lang
	// asked is the language of the bot's question, for a yes or a no.
	asked phrase.Lang
	// duration is zero, and level is noLevel, where none was given.
	duration time.Duration
	level    int
	// number is a reminder's, or zero.
	number int64
	// hasMention means that the text has what looks like a mention.
	hasMention bool
	// hasMark means that the text began with a "!".
	hasMark bool
	// arguments are all of the words after the verb.
	arguments string
	// rest is what the command itself didn't take: a group's or a member's name, or a mistake.
	rest string
	// text is all that follows the verb of a command that takes text.
	text string
}

// Form is how a text was addressed.
type Form struct {
	// Called means that the text came after a trigger, so that it needs no "!".
	Called bool
	// Direct means the owner's direct chat, where a group's name may follow.
	Direct bool
	// Awaited is what the bot has asked this member for, and Replying means a reply to the post that asked.
	Replying bool
	Awaited  store.Topic
	// Asked is the language of that post.
	Asked phrase.Lang
}

var (
	mention     = lazyregexp.New(`@\d+`)
	exclamation = lazyregexp.New(`^\s*!\s`)
)

// Parse reads a text from which any trigger has been taken. In a group, a verb after a trigger is
// a command only if nothing is left over, since "off the top of your head" is a question.
func Parse(text string, form Form) (Command, bool) {
	if c, found := parseWithText(text, form); found {
		return c, true
	}
	if len(text) > maxBytes {
		return Command{}, false
	}
	words, hasMark := splitWords(text)
	// Most texts end here, before every language's spellings are tried.
	if !hasMark && !form.Called && !form.Replying {
		return Command{}, false
	}
	c, words, found := findVerb(words)
	if !found {
		return Command{}, false
	}
	// Without its "!", only a bare "notes" is a command. "Remember" and what follows it are for the grammar or
	// the model.
	if c.takesText && (len(words) > 0 || c.verb != phrase.VerbNotes) {
		return Command{}, false
	}
	isAnswer := c.answers != ""
	if isAnswer && !c.fitsQuestion(form) {
		return Command{}, false
	}
	if isAnswer {
		c.asked = form.Asked
	}
	isAddressed := hasMark || form.Called || (isAnswer && form.Replying)
	if !isAddressed {
		return Command{}, false
	}
	c.setArguments(words)
	c.hasMention = mention.MatchString(text)
	c.hasMark = hasMark
	// "@claude! help me plan the trip" has a "!" too, but it belongs to the name.
	isExclamation := form.Called && exclamation.MatchString(withoutInvisibleMarks(text))
	if form.Direct || hasMark && !isExclamation {
		return c, true
	}
	// In "help @Dana" and "cancel the reminder @Dana", the mention is a word that the command can't use.
	hasUnusedMention := c.hasMention && c.forAnyone && !c.personal
	return c, c.rest == "" && !hasUnusedMention
}

// setArguments reads the words after the verb.
func (c *Command) setArguments(words []string) {
	c.arguments = strings.Join(words, " ")
	if c.readArguments != nil {
		words = c.readArguments(c, words)
	}
	c.rest = strings.Join(words, " ")
}

// fitsQuestion reports whether a yes or a no answers what the bot has asked.
func (c Command) fitsQuestion(form Form) bool {
	if c.answers != form.Awaited {
		return false
	}
	return !phrase.IsYesOnlyWhereAsked(c.spelling) || slices.Contains(c.spelledIn, form.Asked)
}

// splitWords returns a text's words without mentions and closing punctuation, and whether a "!" came first.
func splitWords(text string) (words []string, hasMark bool) {
	text = mention.ReplaceAllString(text, " ")
	text = strings.TrimSpace(withoutInvisibleMarks(text))
	text, hasMark = strings.CutPrefix(text, "!")
	// Without the "!", a question mark stays, so that "why?" is a question.
	if hasMark {
		text = strings.TrimLeft(strings.TrimRight(text, "?؟"), "¿")
	}
	return strings.Fields(strings.TrimLeft(strings.TrimRight(text, ".! "), "¡")), hasMark
}

// withoutInvisibleMarks drops format characters, such as the direction marks that phones add to Hebrew.
func withoutInvisibleMarks(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, text)
}

// findVerb finds the command with the longest spelling that the words begin with, in any language.
func findVerb(words []string) (best Command, rest []string, found bool) {
	tables := phrase.All()
	for length := min(len(words), maxSpellingWords); length > 0; length-- {
		for _, e := range table() {
			c := Command{entry: e, spelling: strings.Join(words[:length], " "), level: noLevel}
			if e.answers != "" {
				// An answer may have a comma, as in "yes, please".
				c.spelling = strings.NewReplacer(",", "", "،", "").Replace(c.spelling)
			}
			for _, language := range tables {
				if language.Spells(e.verb, c.spelling) {
					c.spelledIn = append(c.spelledIn, language.Lang)
				}
			}
			if len(c.spelledIn) > 0 {
				return c, words[length:], true
			}
		}
	}
	return Command{}, words, false
}

// ForAnyone reports whether a member who isn't an owner may use the command.
func (c Command) ForAnyone() bool { return c.forAnyone }

// ForAdmins reports whether admin_commands lets a group's admins use the command.
func (c Command) ForAdmins() bool { return c.forAdmins }

// Switches reports whether the command silences the bot or a member, or undoes that.
func (c Command) Switches() bool { return c.switches }

// Personal reports whether the command is about the member's own data, so that nothing may refuse it.
func (c Command) Personal() bool { return c.personal }

// SkipsCooldown reports whether the command may follow a question at once, as the undoing of a mistake must.
func (c Command) SkipsCooldown() bool { return c.skipsCooldown }

// Erases reports whether the command erases the member's messages, its own included.
func (c Command) Erases() bool { return c.verb == phrase.VerbYes }

// Everyday reports whether the same word from someone who may not use it is a question.
func (c Command) Everyday() bool { return c.everyday }

// OnlyBeginsAQuestion reports whether a text in an owner's direct chat merely starts with a command's word, as "why
// did Dana leave?" does. Without a "!", only a name may follow a command.
func (c Command) OnlyBeginsAQuestion(settings *config.Settings) bool {
	if c.hasMark || c.rest == "" {
		return false
	}
	// An owner who mistypes a name must learn that nothing was silenced.
	if c.takesMember || c.verb == phrase.VerbOff {
		return strings.ContainsAny(c.rest, "?؟？")
	}
	_, err := settings.FindGroup(c.rest)
	return err != nil
}

// LooksLikeOne reports whether a text begins with a "!" and a word, as a mistyped command does.
func LooksLikeOne(text string) bool {
	_, hasMark := splitWords(text)
	return hasMark && !exclamation.MatchString(withoutInvisibleMarks(text))
}

// CancelsUnnamedReminder reports whether the text is an ordinary sentence such as "cancel the reminder", which
// doesn't say which one.
func (c Command) CancelsUnnamedReminder() bool {
	return c.verb == phrase.VerbCancel && c.number == 0 && !c.hasMark
}
