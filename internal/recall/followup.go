package recall

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/terms"
)

// A correction seldom names its subject, so a search for the subject misses it. It is found from the message that
// it corrects. These bounds are for one such message.
const (
	// repliesRead of the replies that quote it are read, and repliesKept of those are kept.
	repliesRead, repliesKept = 50, 3
	// ownRead of its sender's next messages within ownWithin are read, and ownKept of those are kept.
	ownRead, ownKept = 6, 2
	ownWithin        = 30 * time.Minute
	// sharersRead of the messages that share its rare terms are read, and sharersKept of those are kept.
	sharersRead, sharersKept = 10, 2
	// termsLookedUp is how many of its terms are tested for being rare.
	termsLookedUp = 12
	// maxCorrectionSteps is how far a correction of a correction is followed.
	maxCorrectionSteps = 3
)

// FollowUp is a later message that may correct an earlier one.
type FollowUp struct {
	store.Message
	// LooksLikeCorrection means that its form is that of a correction. What it says has not been understood.
	LooksLikeCorrection bool
}

// FollowUps returns, for each of a query's hits, the later messages within the query's scope that may correct it:
// replies that quote it, its sender's next messages, and messages that share its rare words. Those that look like
// corrections come first. The work grows with the number of hits, so callers pass only the best few.
func (r *Recaller) FollowUps(ctx context.Context, q Query, hits []store.Message) ([][]FollowUp, error) {
	found := make([][]FollowUp, len(hits))
	// latest has the last word on each hit so far, or zero once that has no correction.
	latest := slices.Clone(hits)
	for step := range maxCorrectionSteps {
		direct, err := r.directFollowUps(ctx, q.scope(), latest)
		if err != nil {
			return nil, err
		}
		for i, statement := range latest {
			latest[i] = store.Message{}
			for _, followUp := range direct[statement.ID] {
				isListed := slices.ContainsFunc(found[i], func(f FollowUp) bool { return f.ID == followUp.ID })
				if !isListed && (step == 0 || followUp.LooksLikeCorrection) {
					found[i] = append(found[i], followUp)
				}
				if followUp.LooksLikeCorrection && followUp.Position().Compare(latest[i].Position()) > 0 {
					latest[i] = followUp.Message
				}
			}
		}
	}
	for _, followUps := range found {
		slices.SortStableFunc(followUps, correctionsFirst)
	}
	return found, nil
}

// directFollowUps returns the follow-ups of each statement that isn't zero. One may be listed more than once.
func (r *Recaller) directFollowUps(
	ctx context.Context, scope store.Scope, statements []store.Message,
) (map[chat.MessageID][]FollowUp, error) {
	statementsByID := map[chat.MessageID]store.Message{}
	var ids []chat.MessageID
	for _, statement := range statements {
		if statement.ID != 0 {
			statementsByID[statement.ID] = statement
			ids = append(ids, statement.ID)
		}
	}
	if len(ids) == 0 {
		return nil, nil
	}
	wanted := store.Sequels{Replies: repliesRead, Own: ownRead, OwnWithin: ownWithin}
	sequels, err := r.DB.SequelsTo(ctx, scope, ids, wanted)
	if err != nil {
		return nil, err
	}
	sharers, err := r.readSharers(ctx, scope, statementsByID)
	if err != nil {
		return nil, err
	}
	found := map[chat.MessageID][]FollowUp{}
	for id, statement := range statementsByID {
		found[id] = slices.Concat(
			likeliest(repliesAmong(sequels, statement), repliesKept),
			likeliest(ownAmong(sequels, statement), ownKept),
			likeliest(sharers[id], sharersKept))
	}
	return found, nil
}

// repliesAmong returns the replies to a statement, the latest first. One by its own sender counts as a correction.
func repliesAmong(sequels []store.Message, statement store.Message) []FollowUp {
	var replies []FollowUp
	for _, m := range slices.Backward(sequels) {
		if m.Quoted == statement.ID {
			isOwn := m.Sender.ID == statement.Sender.ID
			replies = append(replies, FollowUp{m, isOwn || isStarred(m.Text) || changesNumber(statement, m)})
		}
	}
	return replies
}

// ownAmong returns what a statement's sender wrote soon after it, the earliest first.
func ownAmong(sequels []store.Message, statement store.Message) []FollowUp {
	var own []FollowUp
	for _, m := range sequels {
		isSoonAfter := m.Position().Compare(statement.Position()) > 0 && m.Time.Sub(statement.Time) <= ownWithin
		if isSoonAfter && m.Sender.ID == statement.Sender.ID && len(own) < ownRead {
			own = append(own, FollowUp{m, isStarred(m.Text) || changesNumber(statement, m)})
		}
	}
	return own
}

// likeliest keeps the first few follow-ups, after it has put those that look like corrections first.
func likeliest(followUps []FollowUp, limit int) []FollowUp {
	slices.SortStableFunc(followUps, correctionsFirst)
	return followUps[:min(len(followUps), limit)]
}

func correctionsFirst(a, b FollowUp) int {
	switch {
	case a.LooksLikeCorrection == b.LooksLikeCorrection:
		return 0
	case a.LooksLikeCorrection:
		return -1
	}
	return 1
}

// isStarred reports whether a text is like "*Saturday". A second star would make it bold.
func isStarred(text string) bool {
	isAtAnEnd := strings.HasPrefix(text, "*") || strings.HasSuffix(text, "*")
	return isAtAnEnd && strings.Count(text, "*") == 1
}

// changesNumber reports whether a statement has a number, and a later message has one that the statement lacks.
func changesNumber(statement, later store.Message) bool {
	stated := numbersIn(statement)
	isNew := func(number string) bool { return !slices.Contains(stated, number) }
	return len(stated) > 0 && slices.ContainsFunc(numbersIn(later), isNew)
}

func numbersIn(m store.Message) []string {
	words := terms.Split(clip(m.Text, maxQuestionRunes))
	return slices.DeleteFunc(words, func(word string) bool { return !strings.ContainsFunc(word, unicode.IsDigit) })
}
