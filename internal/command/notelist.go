package command

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"beckon/internal/markup"
	"beckon/internal/note"
	"beckon/internal/store"
	"beckon/internal/tool"
)

// listNotes shows the notes, oldest first, or those that have some words, the best first. A number such as "#12" at
// the end has the list begin at that note.
func (c *Invocation) listNotes(ctx context.Context) (string, error) {
	notebook, text, objection, err := c.openNotebook(ctx)
	if err != nil {
		return "", err
	}
	if objection != "" {
		return objection, nil
	}
	if len(notebook.Notes) == 0 {
		return c.language.Notes.None, nil
	}
	words, first := cutFirstNumber(text)
	notes := notebook.Notes
	if words != "" {
		notes = note.Search(notes, words)
	}
	if len(notes) == 0 {
		return c.language.Notes.NoMatch, nil
	}
	if first == 0 {
		return c.pageOfNotes(notebook, notes, words), nil
	}
	place := slices.IndexFunc(notes, func(n store.Lesson) bool { return n.ID == first })
	if place < 0 {
		return fmt.Sprintf(c.language.Notes.Gone, first), nil
	}
	return c.pageOfNotes(notebook, notes[place:], words), nil
}

// cutFirstNumber takes a closing "#12" from a text. The number is zero if there is none.
func cutFirstNumber(text string) (words string, first int64) {
	fields := strings.Fields(text)
	if last := len(fields) - 1; last >= 0 && strings.HasPrefix(fields[last], "#") {
		if first = note.Numbered(fields[last]); first != 0 {
			fields = fields[:last]
		}
	}
	return strings.Join(fields, " "), first
}

// pageOfNotes writes as many of the notes as fit in a reply, and then the command that shows the rest.
func (c *Invocation) pageOfNotes(notebook tool.Notebook, notes []store.Lesson, words string) string {
	moreAfter := func(shown int) string {
		if shown == len(notes) {
			return ""
		}
		arguments := strings.TrimSpace(fmt.Sprintf("%s #%d", words, notes[shown].ID))
		next := "!" + c.say.Verbs[c.verb][0] + " " + notebook.GroupPrefix + arguments
		return "\n" + fmt.Sprintf(c.language.Notes.More, len(notes)-shown, next)
	}
	room := c.Bot.MaxReplyChars - utf8.RuneCountInString(c.Bot.Prefix)
	var lines []string
	for i, n := range notes {
		line := note.Describe(n, notebook.Asker.Bot.Location, c.language.Notes)
		roomForLine := room - utf8.RuneCountInString(moreAfter(i+1))
		if i > 0 && utf8.RuneCountInString(line) > roomForLine {
			break
		}
		// Only a note that is too long for a reply of its own is cut.
		line = markup.Cut(line, max(1, roomForLine))
		lines = append(lines, line)
		room -= utf8.RuneCountInString(line) + 1
	}
	c.reply.Lessons = notes[:len(lines)]
	return strings.Join(lines, "\n") + moreAfter(len(lines))
}
