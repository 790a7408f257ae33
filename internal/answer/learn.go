package answer

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/library"
	"beckon/internal/store"
	"beckon/internal/tool"
)

// asksToLearn recognises "learn this", and a file that an owner has sent to their direct chat with no question.
func asksToLearn(c Conversation) bool {
	switch {
	case c.Question.Kind == chat.KindDocument && c.isDirect():
		return library.IsHandedOver(c.Text)
	case c.Question.Kind == chat.KindDocument, c.Quoted.Kind == chat.KindDocument:
		return library.AsksToKeep(c.Text)
	}
	// What a member wrote may become a note instead.
	return c.isInChat() && c.Quoted.Kind != chat.KindText && library.AsksToLearn(c.Text)
}

// draftLearn prepares the learning of the file that the question points at.
func (a *Answerer) draftLearn(ctx context.Context, c Conversation) (Draft, error) {
	candidates := []store.Message{c.Question, c.Quoted}
	if c.Question.Kind == chat.KindText && !c.Question.IsReply() {
		justPosted, err := a.likelyFileMessages(ctx, c)
		if err != nil {
			return Draft{}, err
		}
		slices.Reverse(justPosted)
		candidates = justPosted
	}
	effect := tool.LearnDocument{IsDirect: c.isDirect()}
	if i := slices.IndexFunc(candidates, func(m store.Message) bool { return m.Kind == chat.KindDocument }); i >= 0 {
		effect.File = candidates[i]
	}
	return a.prepareLearning(ctx, c, Draft{ReadFrom: []store.Message{c.Question}}, effect)
}

// prepareLearning reads an effect's file and uploads its passages. It adds the effect to the draft, or else a question
// for the asker or the reason for a refusal.
func (a *Answerer) prepareLearning(
	ctx context.Context, c Conversation, draft Draft, effect tool.LearnDocument,
) (Draft, error) {
	asker := draft.asker(c)
	refuse := func(text string) (Draft, error) { return Draft{Text: ownWords(c, text), IsRefusal: true}, nil }
	refusal, err := effect.RefusalToRead(ctx, a.DB.Reader, asker)
	if err != nil {
		return Draft{}, err
	}
	if refusal != "" {
		return refuse(refusal)
	}
	text, refusal, err := a.readFileToLearn(ctx, c, effect.File)
	if err != nil {
		return Draft{}, err
	}
	if refusal != "" {
		return refuse(refusal)
	}

	effect.Upload = library.Upload{Group: c.Group, Name: text.Name}
	proposal, err := effect.Proposal(ctx, a.DB.Reader, asker)
	if err != nil {
		return Draft{}, err
	}
	if proposal != nil {
		return a.draftEffect(ctx, c, draft, proposal)
	}
	if refusal, err = effect.Refusal(ctx, a.DB.Reader, asker); err != nil {
		return Draft{}, err
	}
	if refusal != "" {
		return refuse(refusal)
	}
	if effect.Upload, err = a.Library().Upload(ctx, c.Group, text); err != nil {
		return Draft{}, err
	}
	draft.Effects = []tool.Effect{effect}
	draft.Upload = effect.Upload.ID
	return draft, nil
}

// readFileToLearn downloads and reads a message's file, or else says why it can't be learned.
func (a *Answerer) readFileToLearn(
	ctx context.Context, c Conversation, file store.Message,
) (text library.Text, refusal string, err error) {
	say := c.say()
	// A notification only tells that there was a file.
	if c.Question.Source == chat.SourcePhone {
		return library.Text{}, say.Media.Unreadable, nil
	}
	if file.ID == 0 {
		return library.Text{}, say.Documents.NoFile, nil
	}
	explain := func(cause error, fallback string) (library.Text, string, error) {
		// The question is tried again after a shutdown, or once the link is back.
		if errors.Is(cause, chat.ErrOffline) || ctx.Err() != nil {
			return library.Text{}, "", cause
		}
		a.Infer.Log.Info("document not learned", "message", file.ID, "error", cause)
		return library.Text{}, cmp.Or(library.Explain(cause, say), fallback), nil
	}
	data, err := a.Senses.FetchDocument(ctx, file)
	if err != nil {
		return explain(err, tool.MediaErrorText(err, say.Media))
	}
	text, err = a.Library().Read(ctx, library.File{Name: library.FileName(file), Data: data})
	if err != nil {
		return explain(err, say.Apology)
	}
	return text, "", nil
}

// Library adds documents with the bot's reader, and its secrets as they are now.
func (a *Answerer) Library() library.Library {
	return library.Library{DB: a.DB, Reader: a.Documents, Secrets: a.Infer.Secrets()}
}

// releaseUpload has a draft's passages erased if its commit didn't publish them. If that fails, their hold runs out.
func (w *Worker) releaseUpload(ctx context.Context, draft Draft) {
	if draft.Upload == 0 {
		return
	}
	if err := w.Library().Release(ctx, draft.Upload); err != nil {
		w.Log.Warn("upload not released", "error", err)
	}
}
