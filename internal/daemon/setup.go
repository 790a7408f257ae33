package daemon

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/setup"
	"beckon/internal/store"
)

const setupPollInterval = 250 * time.Millisecond

// BeginSetup comes before the first question or page. Until end is called, the status says that nobody is answered.
func (b *Bot) BeginSetup(ctx context.Context) (end func(), err error) {
	if err := b.correctLinkState(ctx); err != nil {
		return nil, err
	}
	return setup.Begin(b.Home, b.Settings.Current())
}

// AwaitSetup holds the link until the required steps of the set-up are done. It stores what arrives, but runs
// nothing that calls a model or sends. Nor does it read the history that the phone sends at pairing, which
// is read only once and must wait until all groups are chosen.
func (b *Bot) AwaitSetup(ctx context.Context, pairer *setup.Pairer) error {
	stopWorkers := b.startWorkers(ctx, []worker{
		{"forget", b.heard.erasures, b.linkJanitor().Work},
		{"link-status", nil, b.statuses.work},
	})
	defer stopWorkers()

	waiting, stopWaiting := context.WithCancel(ctx)
	defer stopWaiting()
	parts, waiting := errgroup.WithContext(waiting)
	parts.Go(func() error { return b.keepLinkDuringSetup(waiting, pairer) })
	watch := &setupWatch{Bot: b, pairer: pairer}
	for !watch.isDone(ctx) {
		select {
		case <-waiting.Done():
			return errors.Join(parts.Wait(), ctx.Err())
		case <-time.After(setupPollInterval):
		}
	}
	stopWaiting()
	return parts.Wait()
}

// correctLinkState records that no number is linked, if the stored state says otherwise. The pages go by that
// state, and it is left behind when the pairing keys are deleted.
func (b *Bot) correctLinkState(ctx context.Context) error {
	return b.DB.Write(ctx, func(tx *store.Tx) error {
		link, err := tx.Link(ctx)
		if err != nil {
			return err
		}
		if b.Link.Linked() || !setup.IsLinked(link.State) {
			return nil
		}
		return tx.SetLinkStatus(ctx, chat.LinkStatus{State: chat.LinkUnlinked}, tx.Now())
	})
}

// keepLinkDuringSetup pairs when a page asks for it, and otherwise stays connected, until ctx ends. After a logout
// it is ready to pair again. Any other loss of the link is returned, since no page can mend it.
func (b *Bot) keepLinkDuringSetup(ctx context.Context, pairer *setup.Pairer) error {
	for ctx.Err() == nil {
		if !b.Link.Linked() || !b.Settings.Current().WhatsApp.Enabled {
			if err := pairer.PairWhenAsked(ctx); err != nil {
				b.Log.Error("linking failed", "error", err)
			}
			continue
		}
		err := b.Link.Run(ctx)
		if b.Link.Linked() {
			return err
		}
		b.Log.Error("WhatsApp unlinked this device", "remedy", "link it again on the set-up's page")
	}
	return nil
}

// setupWatch keeps the bot in step with the settings while the set-up changes them, and sees when it is done.
type setupWatch struct {
	*Bot
	pairer *setup.Pairer
	// seen are the settings at the last look.
	seen *config.Settings
	// loggedFailure keeps one failure from being logged at every look.
	loggedFailure string
}

// isDone takes one look. A failure, such as a port that is taken, only makes the set-up wait.
func (w *setupWatch) isDone(ctx context.Context) bool {
	isDone, err := w.look(ctx)
	if err == nil {
		w.loggedFailure = ""
		return isDone
	}
	if ctx.Err() == nil && err.Error() != w.loggedFailure {
		w.loggedFailure = err.Error()
		w.Log.Error("the set-up can't go on for now", "error", err)
	}
	return false
}

func (w *setupWatch) look(ctx context.Context) (isDone bool, err error) {
	settings := w.Settings.Current()
	// Groups that are ticked together may be listed one by one, and the history must wait for the last of them.
	isSettled := settings == w.seen
	w.seen = settings
	if err := w.members.followSettings(ctx); err != nil {
		return false, err
	}
	// The preset decides whether the phone is used, and it is chosen after this process has started.
	if !settings.Phone.Enabled {
		w.stopServingPhone()
	} else if _, err := w.ServePhone(ctx); err != nil {
		return false, err
	}
	progress, err := setup.ReadProgress(ctx, w.Home, settings, w.DB.Reader)
	if err != nil {
		return false, err
	}
	// Only a login shows that the phone has not unlinked this device while Beckon was stopped.
	isLinkUp := w.Link.Online() && w.pairer.State().Phase == setup.PhaseIdle
	return isSettled && progress.IsReady() && (isLinkUp || !settings.WhatsApp.Enabled), nil
}
