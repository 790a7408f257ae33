package gap

import (
	"context"
	"fmt"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/outbox"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

const (
	// reportTopic is the warning that is raised with each report, and keeps another from following for reportPause.
	reportTopic = "gaps"
	reportPause = 24 * time.Hour
	// gatherFor is how long a new gap waits, so that others can join it and a mistaken thumbs-down can be withdrawn.
	gatherFor = 5 * time.Minute
	// reportLifetime is how long a report waits to be sent. Its gaps are then in the next one.
	reportLifetime = time.Hour
)

// Reporter tells the owners of new gaps, in one message a day at most.
type Reporter struct{ *outbox.Outbox }

// Work queues a report if one is due.
func (r Reporter) Work(ctx context.Context) (time.Time, error) {
	settings := r.Settings.Current()
	// Most calls find nothing, and must not take the database's write lock.
	due, _, err := dueReport(ctx, r.DB.Reader, settings)
	if err != nil {
		return time.Time{}, err
	}
	if len(due) == 0 {
		return time.Time{}, nil
	}
	return time.Time{}, r.DB.Write(ctx, func(tx *store.Tx) error { return r.queueReport(ctx, tx, settings) })
}

func (r Reporter) queueReport(ctx context.Context, tx *store.Tx, settings *config.Settings) error {
	gaps, owners, err := dueReport(ctx, tx.Reader, settings)
	if err != nil {
		return err
	}
	if len(gaps) == 0 {
		return nil
	}
	now := tx.Now()
	if err := tx.ClearWarnings(ctx, reportTopic, now.Add(-reportPause)); err != nil {
		return err
	}
	raised, err := tx.RaiseWarning(ctx, reportTopic, now)
	if err != nil {
		return err
	}
	if !raised {
		return nil
	}
	listing, err := List(ctx, tx.Reader, gaps, phrase.In(settings.Bot.Language))
	if err != nil {
		return err
	}
	expires := settings.Bot.Digest.Quiet.Deadline(now.In(settings.Bot.Location), now.Add(reportLifetime))
	for _, owner := range owners {
		post := store.Post{
			Cause: fmt.Sprintf("gaps:%d:%s", now.UnixMilli(), owner), Kind: store.PostNotice, Chat: owner,
			Text: settings.Bot.Prefix + listing.Text, Repeats: listing.Repeats, Expires: expires,
		}
		if err := r.Add(ctx, tx, post); err != nil {
			return err
		}
		if err := tx.AddGapPost(ctx, listing.Numbers, post.Cause, true); err != nil {
			return err
		}
	}
	return nil
}

// dueReport returns the gaps to report now, and the chats to send them to. There are no gaps if no report is due.
func dueReport(ctx context.Context, db store.Reader, settings *config.Settings) ([]Named, []chat.Address, error) {
	now := db.Now()
	if settings.Bot.Digest.Quiet.Holds(now.In(settings.Bot.Location)) {
		return nil, nil, nil
	}
	isPaused, err := db.HasWarningAfter(ctx, reportTopic, now.Add(-reportPause))
	if err != nil {
		return nil, nil, err
	}
	link, err := db.Link(ctx)
	if err != nil {
		return nil, nil, err
	}
	owners := settings.OwnerChats(link.Account)
	if isPaused || !link.Up() || len(owners) == 0 {
		return nil, nil, nil
	}
	gaps, err := newGaps(ctx, db, settings)
	if err != nil {
		return nil, nil, err
	}
	hasWaited := func(g Named) bool { return now.Sub(g.Questions[0].Recorded) >= gatherFor }
	if !slices.ContainsFunc(gaps, hasWaited) {
		return nil, nil, nil
	}
	return gaps, owners, nil
}

// newGaps returns the gaps that the owners haven't been told of. It leaves out the groups where the bot is off, and
// those whose messages are being erased.
func newGaps(ctx context.Context, db store.Reader, settings *config.Settings) ([]Named, error) {
	unreported, err := db.UnreportedGaps(ctx)
	if err != nil {
		return nil, err
	}
	if len(unreported) == 0 {
		return nil, nil
	}
	open, err := OpenIn(ctx, db, settings.Groups)
	if err != nil {
		return nil, err
	}
	var gaps []Named
	for _, g := range open {
		if !slices.Contains(unreported, g.ID) {
			continue
		}
		off, err := db.IsOff(ctx, g.Group)
		if err != nil {
			return nil, err
		}
		erasing, err := db.HasForgotten(ctx, g.Group)
		if err != nil {
			return nil, err
		}
		if !off && !erasing {
			gaps = append(gaps, g)
		}
	}
	return gaps, nil
}
