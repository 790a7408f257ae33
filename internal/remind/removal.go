package remind

import (
	"context"
	"fmt"
	"slices"

	"beckon/internal/language"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// queueRemovals tells members of the reminders, polls and lessons that went with one of their sources.
func (w Worker) queueRemovals(ctx context.Context) error {
	removals, err := w.DB.Removals(ctx)
	if err != nil {
		return err
	}
	for _, notice := range groupIntoNotices(removals) {
		to, canSend, err := w.findDestination(ctx, notice[0].Group)
		if err != nil {
			return err
		}
		if !canSend {
			continue
		}
		err = w.DB.Write(ctx, func(tx *store.Tx) error { return w.queueNotice(ctx, tx, notice, to) })
		if err != nil {
			return err
		}
	}
	return nil
}

// groupIntoNotices returns the removals that each post tells of. A member hears of all their lessons in one place at
// once, since a whole list may go with one message.
func groupIntoNotices(removals []store.Removal) [][]store.Removal {
	var notices [][]store.Removal
	for _, removal := range removals {
		i := slices.IndexFunc(notices, func(notice []store.Removal) bool { return shareNotice(notice[0], removal) })
		if i < 0 {
			i = len(notices)
			notices = append(notices, nil)
		}
		notices[i] = append(notices[i], removal)
	}
	return notices
}

func shareNotice(a, b store.Removal) bool {
	areLessons := a.Lesson != 0 && b.Lesson != 0
	return areLessons && a.Group == b.Group && a.Member.ID == b.Member.ID && a.Under.ID == b.Under.ID
}

// queueNotice adds a post that quotes nothing, because the request may have the words that were taken back.
func (w Worker) queueNotice(ctx context.Context, tx *store.Tx, removals []store.Removal, to destination) error {
	var untold []store.Removal
	for _, removal := range removals {
		isUntold, err := tx.EndRemoval(ctx, removal.ID)
		if err != nil {
			return err
		}
		if isUntold {
			untold = append(untold, removal)
		}
	}
	if len(untold) == 0 {
		return nil
	}
	first := untold[0]
	text := describeRemovals(language.ForLater(to.bot, first.Lang), untold)
	return w.Add(ctx, tx, store.Post{
		Cause: fmt.Sprintf("removal:%d", first.ID),
		Kind:  store.PostConfirmation, Chat: to.address, Under: first.Under, Member: first.Member.ID,
		Text: to.bot.Prefix + "@" + first.Member.Label() + " " + text,
	})
}

func describeRemovals(say phrase.Table, removals []store.Removal) string {
	switch first := removals[0]; {
	case first.Lesson != 0:
		return describeLessonRemovals(say.Lessons, removals)
	case first.Reminder != 0:
		return fmt.Sprintf(say.Reminders.SourceGone, first.Reminder)
	}
	return say.Reminders.PollSourceGone
}
