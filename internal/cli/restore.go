package cli

import (
	"context"
	"errors"
	"strings"
	"time"

	"beckon/internal/config"
	"beckon/internal/restore"
)

type restoreCommand struct {
	File string `arg:"" help:"A file from \"beckon backup\", with or without --all."`
	Yes  bool   `short:"y" help:"Don't ask first."`
}

func (c restoreCommand) Run(ctx context.Context, s *session) (err error) {
	// A restore needs the data folder for itself, so this process must not share it either.
	s.leaveFolder()
	prepared, err := restore.Prepare(ctx, s.home, s.environ, c.File, time.Now)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, prepared.Close()) }()
	s.printRestorePlan(prepared.Plan)
	if err := c.confirm(ctx, s); err != nil {
		return err
	}
	if err := prepared.Commit(ctx); err != nil {
		return err
	}
	s.printf("Restored to %s.\n", s.home)
	for _, stray := range prepared.Plan.Strays {
		s.printf("Move %s from there to %s, or change the setting that names it.\n",
			stray.Path, oneLine(stray.BelongsAt))
	}
	if _, err := config.Load(s.home, s.environ); err != nil {
		s.printf("Mend the settings before you start the bot: %s\n", printable(err.Error()))
	}
	return nil
}

func (s *session) printRestorePlan(plan restore.Plan) {
	const minute = "2006-01-02 15:04 MST"
	if !plan.Created.IsZero() {
		s.printf("The backup was made at %s.\n", plan.Created.Local().Format(minute))
	}
	s.printf("Messages to restore: %d", plan.Contents.Messages)
	if plan.Contents.Messages > 0 {
		s.printf(", the last from %s", plan.Contents.Latest.Format(minute))
	}
	s.printf(".\n")
	if plan.PastRetention > 0 {
		s.printf("Too old for the retention that will apply: %d. The next command erases those, "+
			"unless you first raise retention in the settings.\n", plan.PastRetention)
	}
	s.printEffectOnPresent(plan)
	if len(plan.Files) > 0 {
		s.printf("The backup's copies replace these files: %s.\n", oneLine(strings.Join(plan.Files, ", ")))
	}
	switch plan.Keys {
	case restore.KeysKept:
		s.printf("The present link to WhatsApp stays as it is.\n")
		if plan.LeavesOutKeys && plan.Present != restore.PresentSame {
			s.printf("The backup has a link too. If that one was used more recently, as before a move, " +
				"take whatsapp.db out of the data folder and restore again before you start the bot.\n")
		}
	case restore.KeysRestored:
		s.printf("The link to WhatsApp comes from the backup. Never start the bot from the old data folder again. " +
			"If it has run since the backup, messages may be unreadable; then run \"beckon logout\" and " +
			"\"beckon login\".\n")
	case restore.KeysNone:
		s.printf("Neither the backup nor this folder has a link to WhatsApp; \"beckon login\" makes one.\n")
	}
	s.printf("Posts and questions that were waiting are dropped.\n")
}

func (s *session) printEffectOnPresent(plan restore.Plan) {
	const mayComeBack = "Text that was erased since the backup may come back, and reminders may be posted again. " +
		"Opt-outs, mutes and \"beckon off\" since then are undone.\n"
	const lost = "Not in the backup, and lost for good: messages: %d; notes, list items and documents: %d; " +
		"reminders: %d.\n"
	switch plan.Present {
	case restore.PresentAbsent:
		s.printf("This folder has no history. " + mayComeBack)
	case restore.PresentUnreadable:
		s.printf("The present history can't be read: %s\n", printable(plan.Unreadable.Error()))
		s.printf("It will be deleted, with all that is newer than the backup. " + mayComeBack)
	case restore.PresentDamaged:
		s.printf("The present history can't be read whole: %s\n", printable(plan.Unreadable.Error()))
		s.printf("It will be deleted, with all that is newer than the backup. The erasures and opt-outs that can " +
			"still be read are kept, but other erased text may come back.\n")
	case restore.PresentOther:
		s.printf(lost, plan.Loss.Messages, plan.Loss.Lessons, plan.Loss.Reminders)
		s.printf("The backup was made from another history than the present one. " + mayComeBack)
	case restore.PresentEarlier:
		s.printf(lost, plan.Loss.Messages, plan.Loss.Lessons, plan.Loss.Reminders)
		s.printf("The present history is older than the backup. Its erasures, edits and opt-outs are kept, but the " +
			"mutes and switches become the backup's. Text that was erased since the backup may come back.\n")
	case restore.PresentSame:
		s.printf(lost, plan.Loss.Messages, plan.Loss.Lessons, plan.Loss.Reminders)
		s.printf("The present history's erasures, edits, opt-outs, mutes and switches are kept.\n")
	}
}

// confirm returns nil only if the owner agrees to the restore, by --yes or at the terminal.
func (c restoreCommand) confirm(ctx context.Context, s *session) error {
	if c.Yes {
		return nil
	}
	if !s.isInteractive() {
		return errors.New("nothing was changed; add --yes to restore")
	}
	answer, err := s.readLine(ctx, "Restore it? (yes/no): ", false)
	if err != nil {
		return err
	}
	if !strings.EqualFold(answer, "yes") {
		return errors.New("nothing was changed")
	}
	return nil
}
