package store

import (
	"context"
	"slices"
	"time"

	"beckon/internal/chat"
)

// carryDeletions erases the messages whose IDs have been blocked since, and blocks those IDs.
func (g groupCarryOver) carryDeletions(ctx context.Context) error {
	scan := func(row scanner) (Target, error) {
		target := Target{Group: g.group}
		err := row.Scan(&target.ExternalID, &target.Author)
		return target, err
	}
	deletions, err := queryAll(ctx, g.present, scan, `
		SELECT external_id, member_id FROM deletions WHERE group_id = $1`, g.presentGroup)
	if err != nil {
		return err
	}
	for _, deletion := range deletions {
		author, isKnown := g.members[deletion.Author]
		if !isKnown {
			continue
		}
		deletion.Author = author
		if err := g.applyDeletion(ctx, deletion); err != nil {
			return err
		}
	}
	return nil
}

func (g groupCarryOver) applyDeletion(ctx context.Context, deletion Target) error {
	isNew, err := g.tx.BlockMessageID(ctx, g.group, deletion.ExternalID, deletion.Author)
	if err != nil {
		return err
	}
	if !isNew {
		return nil
	}
	messages, err := g.tx.blockAndFind(ctx, g.group, deletion.ExternalID, deletion.Author)
	if err != nil {
		return err
	}
	if len(messages) == 0 {
		// The ID may be that of an option which was added to a poll, or of a pinned message that was never stored.
		return g.tx.DeleteMessage(ctx, g.group, deletion.ExternalID, deletion.Author)
	}
	return g.eraseAll(ctx, messages)
}

// eraseAll erases messages that the present database has erased. Its records don't say why. Lessons and reminders
// outlive a message that only lapses, so if one may have, the endings alone decide what goes with it.
func (g groupCarryOver) eraseAll(ctx context.Context, messages []Message) error {
	for _, m := range messages {
		mayHaveLapsed, err := g.mayHaveLapsed(ctx, m)
		if err != nil {
			return err
		}
		if !mayHaveLapsed {
			if err := g.tx.removeWhatRepeats(ctx, m, Anyone); err != nil {
				return err
			}
		}
		if err := g.tx.erase(ctx, m); err != nil {
			return err
		}
	}
	return nil
}

// mayHaveLapsed reports whether a timer or retention can have erased a message. A post of the bot's can have gone
// with any message that it repeats.
func (g groupCarryOver) mayHaveLapsed(ctx context.Context, m Message) (bool, error) {
	hasExpired := !m.Expires.IsZero() && !m.Expires.After(g.tx.Now())
	if hasExpired || m.FromBot() {
		return true, nil
	}
	// Another history's retention is not copied to the backup.
	if g.lineage == LineageOther {
		isPastRetention, err := queryValue[bool](ctx, g.present, `
			SELECT EXISTS (SELECT 1 FROM forgettings WHERE group_id = $1 AND member_id = 0 AND before_time > $2)`,
			g.presentGroup, millis(m.Time))
		if err != nil {
			return false, err
		}
		if isPastRetention {
			return true, nil
		}
	}
	return queryValue[bool](ctx, g.tx.Reader, `
		SELECT EXISTS (SELECT 1 FROM forgettings WHERE group_id = $1 AND member_id = 0 AND before_time > $2)
			OR EXISTS (SELECT 1 FROM keeps WHERE group_id = $1 AND external_id = $3 AND author_id = $4)
			OR EXISTS (SELECT 1 FROM poll_askers WHERE post_id = $3)`,
		g.group, millis(m.Time), m.ExternalID, m.Sender.ID)
}

// carryFingerprints copies the fingerprints of erased texts. It returns the minutes of those that the backup lacked.
func (g groupCarryOver) carryFingerprints(ctx context.Context) ([]int64, error) {
	type fingerprint struct {
		value, minute int64
		sender        chat.MemberID
	}
	scan := func(row scanner) (fingerprint, error) {
		var f fingerprint
		err := row.Scan(&f.value, &f.minute, &f.sender)
		return f, err
	}
	fingerprints, err := queryAll(ctx, g.present, scan, `
		SELECT digest, minute, member_id FROM erased_digests WHERE group_id = $1`, g.presentGroup)
	if err != nil {
		return nil, err
	}
	var minutes []int64
	for _, f := range fingerprints {
		sender, isKnown := g.members[f.sender]
		if !isKnown {
			continue
		}
		added, err := g.tx.execAndCount(ctx, `
			INSERT INTO erased_digests (group_id, digest, minute, member_id) VALUES ($1, $2, $3, $4)
			ON CONFLICT DO NOTHING`, g.group, f.value, f.minute, sender)
		if err != nil {
			return nil, err
		}
		if added > 0 {
			minutes = append(minutes, f.minute)
		}
	}
	slices.Sort(minutes)
	return slices.Compact(minutes), nil
}

// eraseByFingerprint erases what an import would refuse among the messages of about one minute. That reaches the
// messages which have no ID, and the old text of an edit whose new text neither database has.
func (g groupCarryOver) eraseByFingerprint(ctx context.Context, minute int64) error {
	length := time.Minute.Milliseconds()
	near, err := queryAll(ctx, g.tx.Reader, scanMessage, selectStored+`
		WHERE m.group_id = $1 AND m.sent_at >= $2 AND m.sent_at < $3`, g.group, (minute-1)*length, (minute+2)*length)
	if err != nil {
		return err
	}
	var erased []Message
	for _, m := range near {
		matches, err := g.tx.WasErased(ctx, m)
		if err != nil {
			return err
		}
		if !matches {
			continue
		}
		// Someone else may have written the same in that minute.
		isPresent, err := g.isStillPresent(ctx, m)
		if err != nil {
			return err
		}
		if !isPresent {
			erased = append(erased, m)
		}
	}
	return g.eraseAll(ctx, erased)
}

// carryEdits gives the messages that have been edited since their new text.
func (g groupCarryOver) carryEdits(ctx context.Context) error {
	edited, err := queryAll(ctx, g.present, scanMessage, selectStored+`
		WHERE m.group_id = $1 AND m.edited_at > 0 AND m.external_id IS NOT NULL`, g.presentGroup)
	if err != nil {
		return err
	}
	for _, newer := range edited {
		copies, err := g.findInBackup(ctx, newer)
		if err != nil {
			return err
		}
		for _, m := range copies {
			if err := g.applyEdit(ctx, m, newer); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g groupCarryOver) applyEdit(ctx context.Context, m, newer Message) error {
	isSame := m.Text == newer.Text && m.Preview == newer.Preview
	if isSame || newer.Edited.Before(m.Edited) {
		return nil
	}
	m.Preview = newer.Preview
	m.IsCard = newer.IsCard
	m.Caption = newer.Caption
	if err := g.tx.EditMessage(ctx, m, newer.Text, newer.Edited); err != nil {
		return err
	}
	if err := g.tx.EraseReminderPosts(ctx, m); err != nil {
		return err
	}
	return g.removeWhatMissedEdit(ctx, m)
}

// carryKeeps stops the timers of the messages that have been kept since, and restores those of the unkept.
func (g groupCarryOver) carryKeeps(ctx context.Context) error {
	records, err := queryAll(ctx, g.present, scanKeepRecord, `
		SELECT `+keepColumns+` FROM keeps WHERE group_id = $1`, g.presentGroup)
	if err != nil {
		return err
	}
	for _, record := range records {
		author, isKnown := g.members[record.target.Author]
		if !isKnown {
			continue
		}
		record.target.Group = g.group
		record.target.Author = author
		if err := g.tx.addKeepRecord(ctx, record); err != nil {
			return err
		}
	}
	return nil
}
