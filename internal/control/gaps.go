package control

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/gap"
	"beckon/internal/store"
)

// ErrNoSuchGap is a number that no open gap of the given groups has.
var ErrNoSuchGap = errors.New("there is no open gap")

// Gap is something that members asked and the bot couldn't answer. Its JSON is a public interface.
type Gap struct {
	ID    int64  `json:"id"`
	Group string `json:"group"`
	// Questions are the different ways in which it was asked, oldest first. Members or the model wrote them.
	Questions []string `json:"questions"`
	// Askers counts the members who asked, and Times their questions.
	Askers int `json:"askers"`
	Times  int `json:"times"`
	// ThumbsDown means that a question is here because a member disliked its answer.
	ThumbsDown bool      `json:"thumbs_down"`
	LastAsked  time.Time `json:"last_asked"`
}

// Gaps returns the open gaps of some groups, the most asked first.
func Gaps(ctx context.Context, db store.Reader, groups ...StoredGroup) ([]Gap, error) {
	var open []store.Gap
	for _, group := range groups {
		stored, err := db.OpenGaps(ctx, group.ID)
		if err != nil {
			return nil, err
		}
		open = append(open, stored...)
	}
	slices.SortFunc(open, gap.MostAskedFirst)
	gaps := []Gap{}
	for _, g := range open {
		group, _ := groupWithID(groups, g.Group)
		gaps = append(gaps, group.gap(g))
	}
	return gaps, nil
}

func (g StoredGroup) gap(stored store.Gap) Gap {
	last := slices.MaxFunc(stored.Questions, func(a, b store.GapQuestion) int { return a.Asked.Compare(b.Asked) })
	return Gap{
		ID: stored.ID, Group: g.Name, Questions: gap.Wordings(stored), Askers: gap.Askers(stored),
		Times: len(stored.Questions), ThumbsDown: gap.WasDisliked(stored), LastAsked: last.Asked.In(g.Bot.Location),
	}
}

// AnswerGap closes a gap of one of the groups, and saves an owner's answer as a note there. The error is a
// gap.NotSaved if the text can't be a note. The secrets are the bot's own.
func AnswerGap(
	ctx context.Context, tx *store.Tx, id int64, text string, secrets []string, groups ...StoredGroup,
) (Note, error) {
	open, group, err := findGap(ctx, tx.Reader, id, groups)
	if err != nil {
		return Note{}, err
	}
	saved, err := gap.Answer(ctx, tx, open, text, secrets)
	if err != nil {
		return Note{}, err
	}
	return group.note(saved), nil
}

// DismissGap closes a gap of one of the groups without an answer.
func DismissGap(ctx context.Context, tx *store.Tx, id int64, groups ...StoredGroup) error {
	if _, _, err := findGap(ctx, tx.Reader, id, groups); err != nil {
		return err
	}
	return tx.CloseGap(ctx, id)
}

func findGap(ctx context.Context, db store.Reader, id int64, groups []StoredGroup) (store.Gap, StoredGroup, error) {
	open, found, err := db.OpenGap(ctx, id)
	if err != nil {
		return store.Gap{}, StoredGroup{}, err
	}
	group, isGiven := groupWithID(groups, open.Group)
	if !found || !isGiven {
		return store.Gap{}, StoredGroup{}, fmt.Errorf("%w %d", ErrNoSuchGap, id)
	}
	return open, group, nil
}

func groupWithID(groups []StoredGroup, id chat.GroupID) (StoredGroup, bool) {
	for _, group := range groups {
		if group.ID == id {
			return group, true
		}
	}
	return StoredGroup{}, false
}
