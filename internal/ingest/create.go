package ingest

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// newMessageAge is the age up to which a message is taken to be new, and so not a copy of an imported one.
const newMessageAge = 2 * time.Minute

// applyCreate stores a new message and decides about it. It does nothing for one that was delivered before.
func (a *arrival) applyCreate(ctx context.Context) error {
	echo, err := a.isEcho(ctx)
	if err != nil {
		return err
	}
	if echo {
		return nil
	}
	message, err := a.asStored(ctx)
	if err != nil {
		return err
	}
	message.ID, err = a.addToHistory(ctx, message)
	if err != nil {
		return err
	}
	if message.ID != 0 {
		return a.decide(ctx, message)
	}

	// A member who opted out has nothing stored, but can still type a command such as "opt in".
	a.optedOut, err = a.isNewWhileOptedOut(ctx)
	if err != nil {
		return err
	}
	if !a.optedOut {
		return nil
	}
	return a.decide(ctx, message)
}

// isNewWhileOptedOut reports whether this is the first delivery of a message by a member who opted
// out. It stores the message's ID and nothing else, so that a command in it runs only once.
func (a *arrival) isNewWhileOptedOut(ctx context.Context) (bool, error) {
	optedOut, err := a.tx.IsOptedOut(ctx, a.group, a.sender.ID)
	if err != nil {
		return false, err
	}
	if !optedOut {
		return false, nil
	}
	_, stored, err := a.tx.FindMessage(ctx, a.group, a.ID, a.sender.ID)
	if err != nil {
		return false, err
	}
	if stored {
		return false, nil
	}
	return a.tx.BlockMessageID(ctx, a.group, a.ID, a.sender.ID)
}

// isEcho recognises one of the bot's own messages coming back.
func (a *arrival) isEcho(ctx context.Context) (bool, error) {
	if !a.FromAccount {
		return false, nil
	}
	return a.tx.IsOwnPost(ctx, a.Chat, a.ID)
}

// asStored converts the message to the form in which the history keeps it.
func (a *arrival) asStored(ctx context.Context) (store.Message, error) {
	if err := a.completeMentions(ctx); err != nil {
		return store.Message{}, err
	}
	tagged, err := a.taggedMembers(ctx)
	if err != nil {
		return store.Message{}, err
	}
	quoted, err := a.findReferenced(ctx, a.Quote)
	if err != nil {
		return store.Message{}, err
	}
	message := store.Message{
		Group: a.group, Sender: a.sender, Source: a.Source, ExternalID: a.ID,
		Time: a.Time, Kind: a.Kind, Text: withNames(a.Text, tagged), Quoted: quoted.ID, Forwarded: a.Forwarded,
		Preview: a.Preview, IsCard: a.IsCard, Caption: withNames(a.Caption, tagged),
	}
	lifetime, err := a.lifetime(ctx)
	if err != nil {
		return store.Message{}, err
	}
	if lifetime > 0 {
		message.Expires = a.Time.Add(lifetime)
	}
	return message, nil
}

// findReferenced returns the stored message that a reference points at, or zero. Only our own history is
// trusted, because a sender can forge the text of a quote.
func (a *arrival) findReferenced(ctx context.Context, ref chat.Ref) (store.Message, error) {
	if ref.ID == "" {
		return store.Message{}, nil
	}
	author, _, err := a.tx.FindMember(ctx, ref.Author)
	if err != nil {
		return store.Message{}, err
	}
	message, found, err := a.tx.FindMessage(ctx, a.group, ref.ID, author.ID)
	if err != nil {
		return store.Message{}, err
	}
	if !found {
		return a.firstOfAlbum(ctx, ref.ID, author.ID)
	}
	return message, nil
}

// addToHistory stores a message, in place of an imported copy if there is one. It returns 0 for a message
// that is stored already or may not be stored.
func (a *arrival) addToHistory(ctx context.Context, message store.Message) (chat.MessageID, error) {
	mayBeImported, err := a.tx.WasImportedTo(ctx, a.group, a.Time)
	if err != nil {
		return 0, err
	}
	// Only an old message can have been imported and then erased. A new "ok" merely looks like an erased one.
	isOld := a.isPast || a.now.Sub(a.Time) > newMessageAge
	if mayBeImported && isOld {
		erased, err := a.tx.WasErased(ctx, message)
		if err != nil {
			return 0, err
		}
		if erased {
			return 0, nil
		}
	}

	message.ID, err = a.tx.AddMessage(ctx, message)
	if err != nil {
		return 0, err
	}
	if message.ID == 0 {
		return 0, a.handleNotStored(ctx, message, mayBeImported)
	}
	if err := a.addCommentAndAttachment(ctx, message); err != nil {
		return 0, err
	}
	if err := a.noteMissingQuote(ctx, message); err != nil {
		return 0, err
	}
	if err := a.addToAlbum(ctx, message); err != nil {
		return 0, err
	}
	// The workers that answer also keep the running summary.
	if a.listed.Bot.Summaries.Rolling {
		a.tx.OnCommit(a.Questions.Ring)
	}
	// A partial summary of the time in which this message falls is now incomplete.
	if err := a.tx.DropStages(ctx, a.group, message.Time, message.Time); err != nil {
		return 0, err
	}
	if mayBeImported {
		// Dropping the copy may tie its name to a member who has opted out or asked to be forgotten.
		a.tx.OnCommit(a.Erasures.Ring)
		if err := a.tx.DropImportedTwin(ctx, message); err != nil {
			return 0, err
		}
	}
	return message.ID, nil
}

// addCommentAndAttachment records the announcement that a stored message is under, and its file, if it has them.
func (a *arrival) addCommentAndAttachment(ctx context.Context, message store.Message) error {
	if err := a.recordComment(ctx, message); err != nil {
		return err
	}
	if len(a.Media) == 0 {
		return nil
	}
	transcribesAll := a.listed.Bot.Voice && a.listed.Bot.TranscribeAll
	transcribe := transcribesAll && a.Kind == chat.KindVoice && !a.isPast
	a.tx.OnCommit(a.VoiceNotes.Ring)
	return a.tx.AddAttachment(ctx, message.ID, a.Media, transcribe)
}

// handleNotStored deals with a message that the store didn't take. Either the store has it already, or it
// was deleted, edited or forgotten before it arrived. In the second case an imported copy must go too.
func (a *arrival) handleNotStored(ctx context.Context, message store.Message, mayBeImported bool) error {
	stored, found, err := a.tx.FindMessage(ctx, a.group, message.ExternalID, message.Sender.ID)
	if err != nil {
		return err
	}
	isRedelivery := found && (stored.Edited.IsZero() || stored.Text == message.Text)
	if isRedelivery {
		return nil
	}
	if mayBeImported {
		a.tx.OnCommit(a.Erasures.Ring)
		if err := a.tx.EraseImportedTwin(ctx, message); err != nil {
			return err
		}
	}
	return a.tx.MarkErased(ctx, message)
}
