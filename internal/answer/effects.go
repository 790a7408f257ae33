package answer

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"beckon/internal/store"
	"beckon/internal/tool"
)

const (
	// confirmationLifetime is how long a confirmation waits while the bot is off, or can't reach WhatsApp.
	confirmationLifetime = 7 * 24 * time.Hour
	// confirmationCause ends the cause of a confirmation's post.
	confirmationCause = ":confirmation"
)

// applyEffects makes all of a draft's changes, and queues one post that confirms them. If one may no longer be
// made, it returns errChanged, so that none is: the answer was written as if all would be.
func (w *Worker) applyEffects(ctx context.Context, tx *store.Tx, c Conversation, draft Draft, reply store.Post) error {
	asker, err := w.currentAsker(ctx, tx, c, draft)
	if err != nil {
		return err
	}
	var confirmations []tool.Confirmation
	for i, effect := range draft.Effects {
		refusal, err := effect.Refusal(ctx, tx.Reader, asker)
		if err != nil {
			return err
		}
		if refusal != "" {
			return errChanged
		}
		commit := tool.Commit{Tx: tx, Asker: asker, Outbox: w.Outbox, Post: reply, Reminders: w.Reminders}
		commit.Post.Cause += fmt.Sprintf(":effect:%d", i)
		if len(draft.Effects) > 1 {
			// A poll must not expire while a reminder to close it stands.
			commit.Post.Expires = tx.Now().Add(confirmationLifetime)
		}
		confirmation, err := effect.Apply(ctx, commit)
		if err != nil {
			return err
		}
		if confirmation.Text != "" {
			confirmations = append(confirmations, confirmation)
		}
	}
	if len(confirmations) == 0 {
		return nil
	}
	return w.addConfirmation(ctx, tx, asker, joinConfirmations(asker, confirmations), reply)
}

// currentAsker reads the asker's rights again, as they are in this transaction. It returns errChanged if the bot
// was switched off meanwhile, or the asker may no longer call it.
func (w *Worker) currentAsker(ctx context.Context, tx *store.Tx, c Conversation, draft Draft) (tool.Asker, error) {
	settings := w.Infer.Settings.Current()
	silenced, err := reasonForSilence(ctx, tx.Reader, settings, c.ReplyTo, c.Group)
	if err != nil {
		return tool.Asker{}, err
	}
	listed, _ := settings.Listed(c.ReplyTo)
	if c.isDirect() {
		if listed, err = listedForDirectChat(ctx, tx.Reader, settings, c.Group); err != nil {
			return tool.Asker{}, err
		}
	}
	ignored, err := reasonToIgnoreAsker(ctx, tx.Reader, listed.Bot, c.Question)
	if err != nil {
		return tool.Asker{}, err
	}
	// An erasure that has begun would miss what is stored now, if it had passed the reminders already.
	erasing, err := tx.HasForgotten(ctx, c.Group)
	if err != nil {
		return tool.Asker{}, err
	}
	if silenced != "" || ignored != "" || erasing {
		return tool.Asker{}, errChanged
	}
	asker := draft.asker(c)
	asker.Bot = listed.Bot
	if asker.IsOwner, err = isFromOwner(ctx, tx.Reader, settings, c.Question); err != nil {
		return tool.Asker{}, err
	}
	if asker.IsAdmin, err = isFromAdmin(ctx, tx.Reader, c.ReplyTo, c.Question); err != nil {
		return tool.Asker{}, err
	}
	return asker, nil
}

// joinConfirmations makes one confirmation of several. A question to the asker comes last.
func joinConfirmations(asker tool.Asker, confirmations []tool.Confirmation) tool.Confirmation {
	var joined tool.Confirmation
	var statements, questions []string
	for _, confirmation := range confirmations {
		joined.Reminders = append(joined.Reminders, confirmation.Reminders...)
		joined.Lessons = append(joined.Lessons, confirmation.Lessons...)
		joined.Repeats = append(joined.Repeats, confirmation.Repeats...)
		joined.Proposals = append(joined.Proposals, confirmation.Proposals...)
		if confirmation.Awaits == "" {
			statements = append(statements, confirmation.Text)
			continue
		}
		joined.Awaits = confirmation.Awaits
		questions = append(questions, confirmation.Text)
	}
	if joined.Awaits == store.TopicApproval {
		questions = append(questions, asker.Say().ReplyYes)
	}
	joined.Text = strings.Join(slices.Concat(statements, questions), "\n")
	return joined
}

func (w *Worker) addConfirmation(
	ctx context.Context, tx *store.Tx, asker tool.Asker, confirmation tool.Confirmation, post store.Post,
) error {
	post.Cause += confirmationCause
	post.Kind = store.PostConfirmation
	post.Text = asker.Bot.Prefix + confirmation.Text
	post.Repeats = slices.Concat(confirmation.Repeats, []store.Message{asker.Message})
	post.Expires = tx.Now().Add(confirmationLifetime)
	if err := w.addRepeating(ctx, tx, post, confirmation.Reminders); err != nil {
		return err
	}
	if err := tx.AddLessonPost(ctx, confirmation.Lessons, post.Cause); err != nil {
		return err
	}
	if confirmation.Awaits == "" {
		return nil
	}
	if err := tx.AddProposals(ctx, post.Cause, confirmation.Proposals); err != nil {
		return err
	}
	question := asker.Message
	return tx.AwaitReply(ctx, question.Group, question.Sender.ID, confirmation.Awaits, asker.Lang, post.Cause, tx.Now())
}
