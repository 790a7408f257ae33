package answer

import (
	"context"
	"errors"

	"beckon/internal/store"
)

// errErasing has a question wait, since its prompt could hold messages that are about to be erased.
var errErasing = errors.New("the group's history is being erased")

// stillWanted looks at a question again after slow work, before any of it goes to a model or a speech
// engine. If the bot was switched off meanwhile, or the question or one of its files was erased or edited,
// it puts the question back in line, where it is dropped or begun afresh.
func (w *Worker) stillWanted(ctx context.Context, t turn, question inquiry) (bool, error) {
	erasing, err := w.DB.HasForgotten(ctx, t.Group)
	if err != nil {
		return false, err
	}
	if erasing {
		return false, errErasing
	}
	off, err := w.DB.IsOff(ctx, t.Group)
	if err != nil {
		return false, err
	}
	sources := []store.Message{question.Message}
	for _, file := range question.files {
		sources = append(sources, file.from)
	}
	unchanged, err := w.DB.Unchanged(ctx, sources...)
	if err != nil {
		return false, err
	}
	barred, err := w.DB.AccountMayNotPost(ctx, t.chat)
	if err != nil {
		return false, err
	}
	settings := w.Infer.Settings.Current()
	listed, isListed := settings.Listed(t.chat)
	if unchanged && !off && !barred && isListed && settings.MaySend(listed) {
		return true, nil
	}
	return false, w.DB.Write(ctx, func(tx *store.Tx) error { return tx.ReleaseQuestion(ctx, t.Question) })
}
