package daemon

import (
	"context"
	"errors"
	"fmt"

	"beckon/internal/backfill"
	"beckon/internal/chat"
	"beckon/internal/jobs"
	"beckon/internal/recall"
	"beckon/internal/store"
)

// Importer imports a history into the rehearsal's group.
func (r *Rehearsal) Importer() backfill.Importer {
	return backfill.Importer{DB: r.db, Group: r.settings.Current().Groups[0]}
}

// Group returns the ID of the rehearsal's group, which it has once something was imported or said.
func (r *Rehearsal) Group(ctx context.Context) (chat.GroupID, error) {
	group, _, err := r.db.FindGroup(ctx, r.settings.Current().Groups[0].Name, RehearsalGroup)
	return group.ID, err
}

// TieSenders makes each sender of the imported history the speaker of that name, so that their messages count as
// that speaker's own. It returns the names. A sender whom the export shows as a number goes by "+" and its digits.
func (r *Rehearsal) TieSenders(ctx context.Context) ([]string, error) {
	group, err := r.Group(ctx)
	if err != nil {
		return nil, err
	}
	senders, err := r.db.Senders(ctx, group)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, sender := range senders {
		names = append(names, sender.Display())
	}
	return names, r.db.Write(ctx, func(tx *store.Tx) error {
		for _, sender := range senders {
			if sender.HasAccount() {
				r.speakers[store.NameKey(sender.Display())] = sender.Person
				continue
			}
			account, err := tx.EnsureMember(ctx, r.Speaker(sender.Name))
			if err != nil {
				return err
			}
			if err := tx.MergeMember(ctx, sender.ID, account.ID); err != nil {
				return err
			}
		}
		return nil
	})
}

// ReferTo returns a reference to an imported message. It gives the message an ID first, since an export has none.
func (r *Rehearsal) ReferTo(ctx context.Context, imported store.Message) (chat.Ref, error) {
	id := fmt.Sprintf("imported-%d", imported.ID)
	err := r.db.Write(ctx, func(tx *store.Tx) error { return tx.SetExternalID(ctx, imported.ID, id) })
	return chat.Ref{ID: id, Author: imported.Sender.Person}, err
}

// EmbedHistory gives the imported messages their vectors, if the settings ask for search by meaning.
func (r *Rehearsal) EmbedHistory(ctx context.Context) error {
	isRecalled := func(store.Group) bool { return r.settings.Current().Groups[0].Bot.Recall }
	filler := &recall.Filler{Meaning: r.core.meaning(), DB: r.db, Wanted: isRecalled}
	if err := jobs.Drain(ctx, r.db.Now, filler.Work); err != nil {
		return err
	}
	// The filler names a time to go on only if a failure of the server has made it pause.
	resumes, err := filler.Work(ctx)
	if err != nil {
		return err
	}
	if !resumes.IsZero() {
		return errors.New(`the server at embeddings.url gave no vectors; "beckon doctor" says why`)
	}
	return nil
}
