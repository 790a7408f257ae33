package tool

import (
	"context"
	"slices"
	"strings"

	"beckon/internal/note"
	"beckon/internal/store"
	"beckon/internal/trigger"
)

// noteRequest is what the asker's own message shows of their wishes. Anyone may have planted a use of a tool, so a
// change that it doesn't bear out waits for their yes.
type noteRequest struct {
	note.Intent
	asker Asker
	// quoted is the message that the asker replied to, or zero.
	quoted store.Message
	// notes are all of the group's.
	notes []store.Lesson
}

func (s *Session) readNoteRequest(ctx context.Context) (noteRequest, error) {
	request, message := noteRequest{asker: s.Asker}, s.Asker.Message
	// Someone else wrote the words of a forwarded message.
	if !message.Forwarded {
		request.Intent = note.ReadIntent(trigger.Strip(message.Typed(), s.Asker.Bot.Triggers))
	}
	var err error
	if request.quoted, _, err = s.History.DB.Message(ctx, message.Quoted); err != nil {
		return noteRequest{}, err
	}
	request.notes, err = s.History.DB.Lessons(ctx, s.History.Group, store.LessonNote)
	return request, err
}

// wordsFor returns the words that a note may be made of with no yes. The quoted message may itself be the planted
// one, so its words count only if the asker said to keep something.
func (r noteRequest) wordsFor(effect saveNote) string {
	// "Our spot" becomes "Dana's spot".
	words := []string{r.Stated, r.asker.Message.Sender.Label(), effect.old.Words()}
	if r.Keeps {
		words = append(words, r.quoted.Words(), r.quoted.Sender.Name)
	}
	return strings.Join(words, "\n")
}

// drawsOnQuote reports whether a note has words that only the quoted message gave.
func (r noteRequest) drawsOnQuote(effect saveNote) bool {
	own := r.asker.Message.Words() + "\n" + effect.old.Words()
	return len(note.Unsaid("", effect.text, own)) > len(note.Unsaid("", effect.text, own+"\n"+r.quoted.Words()))
}

// asksToSave reports whether the asker wants a note saved, given that it has only words from wordsFor.
func (r noteRequest) asksToSave(effect saveNote) bool {
	if effect.old.ID == 0 {
		// A note of nothing but a name or common words passes any comparison.
		return r.Keeps || note.SharesWord(store.Lesson{Text: effect.text}, r.Stated)
	}
	if !r.asker.wroteNote(effect.old) || r.drawsOnQuote(effect) {
		return false
	}
	isAboutIt := note.SharesWord(effect.old, r.Stated) || r.repliesToNote(effect.old)
	saysSomethingNew := note.Adds(effect.text, effect.old.Words()+"\n"+r.asker.Message.Sender.Label())
	return isAboutIt && saysSomethingNew
}

// asksToDelete reports whether the asker said to remove a note, which is their own.
func (r noteRequest) asksToDelete(old store.Lesson) bool {
	return r.asker.wroteNote(old) && r.Removes && (note.IsMeant(r.notes, old, r.Stated) || r.repliesToNote(old))
}

// repliesToNote reports whether the asker replied to a note's request, or to a post that shows that note and no other.
func (r noteRequest) repliesToNote(n store.Lesson) bool {
	if r.quoted.ID == 0 {
		return false
	}
	shown := slices.DeleteFunc(slices.Clone(r.notes), func(other store.Lesson) bool {
		return !note.IsDescribedIn(other, r.quoted.Text)
	})
	return r.quoted.ID == n.Request || r.quoted.FromBot() && len(shown) == 1 && shown[0].ID == n.ID
}
