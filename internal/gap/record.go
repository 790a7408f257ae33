// Package gap keeps the questions that the bot couldn't answer, tells the owners of them, and turns an owner's
// answer into a note.
package gap

import (
	"context"

	"beckon/internal/chat"
	"beckon/internal/lesson"
	"beckon/internal/markup"
	"beckon/internal/secret"
	"beckon/internal/store"
	"beckon/internal/terms"
)

const (
	// MaxWordingChars is as much of a question as is kept.
	MaxWordingChars = 200
	// MaxPerMember limits one member's questions in a group's open gaps.
	MaxPerMember = 10
	// MaxPerGroup limits all of those questions.
	MaxPerGroup = 500
)

// Question is one that got no answer, or a bad one.
type Question struct {
	Message store.Message
	// Wording comes from Wording, and Sources are the other messages whose words it has.
	Wording string
	Sources []store.Message
	// DislikedPost is the ID of its answer, if that got a thumbs-down.
	DislikedPost string
}

// Wording returns a question as it is kept. It reports false for one that has no main word, or holds a credential. The
// secrets are the bot's own.
func Wording(text string, secrets []string) (string, bool) {
	text = markup.StripControlTokens(text)
	if _, found := secret.Scan(text, secrets); found {
		return "", false
	}
	wording := markup.Cut(lesson.OneLine(text), MaxWordingChars)
	return wording, len(terms.Strict(wording)) > 0
}

// HasRoom reports whether a member may add one more question to a group's gaps.
func HasRoom(ctx context.Context, db store.Reader, group chat.GroupID, member chat.MemberID) (bool, error) {
	own, err := db.CountGapQuestions(ctx, group, member)
	if err != nil {
		return false, err
	}
	all, err := db.CountGapQuestions(ctx, group, store.Anyone)
	if err != nil {
		return false, err
	}
	return own < MaxPerMember && all < MaxPerGroup, nil
}

// Record adds a question to the open gap that is like it, or opens one. It does nothing if the question is in a gap
// already, or if the member who raises it, by asking or with a thumbs-down, has no room.
func Record(ctx context.Context, tx *store.Tx, q Question, raisedBy chat.MemberID) error {
	isKnown, err := tx.IsGapQuestion(ctx, q.Message.ID)
	if err != nil {
		return err
	}
	hasRoom, err := HasRoom(ctx, tx.Reader, q.Message.Group, raisedBy)
	if err != nil {
		return err
	}
	if isKnown || !hasRoom {
		return nil
	}
	open, err := tx.OpenGaps(ctx, q.Message.Group)
	if err != nil {
		return err
	}
	id := likeGap(open, q.Wording)
	if id == 0 {
		if id, err = tx.AddGap(ctx, q.Message.Group); err != nil {
			return err
		}
	}
	stored := store.GapQuestion{Message: q.Message.ID, Wording: q.Wording, DislikedPost: q.DislikedPost}
	return tx.AddGapQuestion(ctx, id, stored, q.Sources)
}
