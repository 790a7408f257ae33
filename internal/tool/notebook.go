package tool

import (
	"fmt"
	"slices"
	"strings"

	"beckon/internal/lesson"
	"beckon/internal/markup"
	"beckon/internal/note"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

const (
	// maxChoices is how many notes are shown to an asker who must say which one they mean.
	maxChoices  = 5
	choiceChars = 200
)

// Notebook prepares the changes to a group's notes that a command or a grammar has read. The asker wrote those words
// themselves, so no one else can have planted them.
type Notebook struct {
	Asker Asker
	// Notes are all of the group's.
	Notes []store.Lesson
	// Secrets are the strings that no note may hold.
	Secrets []string
	// CannotAsk means that no yes can be taken, as in a direct chat. Someone else's note is then removed only by its
	// number.
	CannotAsk bool
	// GroupPrefix is the group's name as a command must give it, such as "Family: ". It is empty in the group itself.
	GroupPrefix string
}

// Objection says why a Notebook prepared no change.
type Objection struct {
	Text string
	// Shows are the notes whose words Text has.
	Shows []store.Lesson
}

// Remember prepares the saving of "text" or "title: text", or of the quoted message, which may be zero. It returns
// either an effect or an objection.
func (b Notebook) Remember(fact string, quoted store.Message) (Effect, Objection) {
	if refusal := b.Asker.Refusal(b.Asker.Bot.Notes); refusal != "" {
		return nil, Objection{Text: refusal}
	}
	var effect saveNote
	if quoted.ID == 0 {
		effect.title, effect.text = note.CutTitle(fact)
	} else {
		effect.title, effect.text = note.CutTitleInReply(fact)
	}
	if effect.text == "" && quoted.ID != 0 {
		effect.text = b.textOf(quoted)
		effect.sources = sources{quoted}
	}

	// Only a title that the asker gave is sure to mean the older note.
	effect.old = note.Titled(b.Notes, effect.title)
	isOthers := effect.old.ID != 0 && !b.Asker.wroteNote(effect.old)
	switch {
	case effect.title == "":
		effect.title = note.FreeTitle(b.Notes, note.TitleFor(effect.text))
	case isOthers && b.CannotAsk:
		effect.title = note.FreeTitle(b.Notes, effect.title)
		effect.old = store.Lesson{}
	}
	effect.asksAboutOlder = effect.old.ID == 0

	if fault := lesson.CheckNote(effect.title, effect.text, b.Secrets); fault != lesson.Fine {
		return nil, Objection{Text: b.explain(fault)}
	}
	if isOthers && !b.CannotAsk {
		return proposeSaving(b.Asker, effect), Objection{}
	}
	return effect, Objection{}
}

// textOf is what a quoted message says.
func (b Notebook) textOf(quoted store.Message) string {
	text := quoted.TextIn(b.Asker.zone()) + "\n" + quoted.Transcript
	if quoted.FromBot() {
		text = strings.TrimPrefix(text, b.Asker.Bot.Prefix)
	}
	return strings.TrimSpace(text)
}

func (b Notebook) explain(fault lesson.Fault) string {
	say := b.Asker.Say()
	switch fault {
	case lesson.NoteTooLong, lesson.TitleTooLong:
		return fmt.Sprintf(say.Notes.TooLong, lesson.MaxNoteChars, lesson.MaxTitleChars)
	case lesson.HoldsSecret, lesson.NotPlainText:
		return say.Notes.Unfit
	default:
		usage := "!" + say.Commands.Verbs[phrase.VerbRemember][0] + say.Commands.Help[phrase.VerbRemember]
		return fmt.Sprintf(say.Commands.Usage, usage)
	}
}

// Knows reports whether a name may mean one of the notes.
func (b Notebook) Knows(name string) bool {
	named, _ := b.named(name)
	return len(named) > 0
}

// named returns the notes that a number, a title or some words may mean.
func (b Notebook) named(name string) (named []store.Lesson, isSure bool) {
	number := note.Numbered(name)
	if place := slices.IndexFunc(b.Notes, func(n store.Lesson) bool { return n.ID == number }); place >= 0 {
		return b.Notes[place : place+1], true
	}
	return note.Named(b.Notes, name)
}

// Forget prepares the removal of the note with a number, a title or some words. It returns either an effect or an
// objection.
func (b Notebook) Forget(name string) (Effect, Objection) {
	if refusal := b.Asker.Refusal(b.Asker.Bot.Notes); refusal != "" {
		return nil, Objection{Text: refusal}
	}
	say := b.Asker.Say().Notes
	named, isSure := b.named(name)
	number := note.Numbered(name)
	switch {
	case len(named) == 0 && number != 0:
		return nil, Objection{Text: fmt.Sprintf(say.Gone, number)}
	case len(named) == 0:
		return nil, Objection{Text: say.NoMatch}
	case len(named) > 1:
		return nil, b.askWhich(named)
	}
	effect := deleteNote{old: named[0]}
	isByNumber := effect.old.ID == number
	// A wrong number may be a word of another note's title.
	isSure = isSure && (isByNumber || number == 0)
	if isSure && b.Asker.wroteNote(effect.old) || isByNumber && b.CannotAsk {
		return effect, Objection{}
	}
	return proposeDeleting(b.Asker, effect), Objection{}
}

func (b Notebook) askWhich(named []store.Lesson) Objection {
	named = named[:min(len(named), maxChoices)]
	lines := []string{fmt.Sprintf(b.Asker.Say().Notes.Which, b.CommandToRemove(named[0].ID))}
	for _, n := range named {
		lines = append(lines, markup.Cut(b.Asker.describeNote(n), choiceChars))
	}
	return Objection{Text: strings.Join(lines, "\n"), Shows: named}
}

// CommandToRemove is what the asker would type to remove a note.
func (b Notebook) CommandToRemove(id int64) string {
	return fmt.Sprintf("!%s %s%d", b.Asker.Say().Commands.Verbs[phrase.VerbUnnote][0], b.GroupPrefix, id)
}
