package ingest

import (
	"context"
	"fmt"

	"beckon/internal/command"
	"beckon/internal/language"
	"beckon/internal/note"
	"beckon/internal/store"
	"beckon/internal/tool"
	"beckon/internal/trigger"
)

// maxNoteEdits bounds the confirmations that editing a note's request can cause, since no throttle applies to an edit.
const maxNoteEdits = 3

// rewordedNote is a note that has followed an edit of its request, and the post that is to say so.
type rewordedNote struct {
	note store.Lesson
	post store.Post
}

// rewordNote has a note follow an edit of the request whose words it is. It returns zero if no note does. The note is
// then treated like anything else that was made from the message.
func (a *arrival) rewordNote(ctx context.Context, original, edited store.Message) (rewordedNote, error) {
	bot := a.listed.Bot
	before, wasRequest := factToRemember(trigger.Strip(original.Typed(), bot.Triggers))
	after, isRequest := factToRemember(trigger.Strip(edited.Typed(), bot.Triggers))
	if !wasRequest || !isRequest {
		return rewordedNote{}, nil
	}
	// A confirmation waits while the bot is off, so the switch is no reason to lose the note.
	silence, err := a.reasonForSilence(ctx, false)
	if err != nil {
		return rewordedNote{}, err
	}
	cause, err := a.freeNoteEditCause(ctx, original)
	if err != nil {
		return rewordedNote{}, err
	}
	if silence != "" || cause == "" || !bot.MayCall(a.sender.Person) {
		return rewordedNote{}, nil
	}
	notebook, err := a.openNotebookOf(ctx, original)
	if err != nil {
		return rewordedNote{}, err
	}
	saved, confirmation, err := notebook.FollowEdit(ctx, a.tx, tool.NoteEdit{Before: before, After: after})
	if err != nil {
		return rewordedNote{}, err
	}
	return rewordedNote{note: saved, post: store.Post{
		Cause: cause, Kind: store.PostConfirmation, Chat: a.Chat, Under: saved.Under, Text: bot.Prefix + confirmation,
		Quoted: original.ID, Repeats: []store.Message{original},
	}}, nil
}

// confirmRewordedNote must come after the posts that repeat the edited message's old words have been removed.
func (a *arrival) confirmRewordedNote(ctx context.Context, reworded rewordedNote) error {
	if reworded.note.ID == 0 {
		return nil
	}
	if err := a.Inbox.Outbox.Add(ctx, a.tx, reworded.post); err != nil {
		return err
	}
	return a.tx.AddLessonPost(ctx, []store.Lesson{reworded.note}, reworded.post.Cause)
}

// factToRemember reads "!remember ..." or "remember: ...", and returns what follows the verb.
func factToRemember(text string) (fact string, isRequest bool) {
	if fact, isCommand := command.ReadRemember(text); isCommand {
		return fact, true
	}
	return note.ReadRemember(text)
}

// freeNoteEditCause names the confirmation of a request's next edit. It is empty once there have been too many.
func (a *arrival) freeNoteEditCause(ctx context.Context, request store.Message) (string, error) {
	for earlier := range maxNoteEdits {
		cause := fmt.Sprintf("note-edit:%d:%d", request.ID, earlier)
		isTaken, err := a.tx.HasPost(ctx, cause)
		if err != nil {
			return "", err
		}
		if !isTaken {
			return cause, nil
		}
	}
	return "", nil
}

// openNotebookOf gives the sender the rights that they have now, and the language of what their request taught.
func (a *arrival) openNotebookOf(ctx context.Context, request store.Message) (tool.Notebook, error) {
	isAdmin, err := a.isAdmin(ctx)
	if err != nil {
		return tool.Notebook{}, err
	}
	notes, err := a.tx.Lessons(ctx, a.group, store.LessonNote)
	if err != nil {
		return tool.Notebook{}, err
	}
	asker := tool.Asker{Bot: a.listed.Bot, Message: request, IsOwner: a.isOwner(), IsAdmin: isAdmin}
	for _, n := range notes {
		if n.Request == request.ID {
			asker.Lang = language.ForLater(asker.Bot, n.Lang).Lang
		}
	}
	return tool.Notebook{Asker: asker, Notes: notes, Secrets: a.Secrets()}, nil
}
