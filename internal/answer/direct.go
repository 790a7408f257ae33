package answer

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/senses"
	"beckon/internal/store"
)

// maxEarlierTurns is how many of the owner's earlier questions and their answers the model is shown.
const maxEarlierTurns = 8

// Direct is what a Conversation has more if its question was asked in an owner's direct chat. The question's own
// Group is then that chat, and only the Conversation's Group is the one to read.
type Direct struct {
	// GroupName is that of the group that the question is about.
	GroupName string
	// Turns are the last questions about the same group in this chat, and their answers, oldest first.
	Turns []store.Message
}

// isDirect reports whether an owner asked in their direct chat.
func (c Conversation) isDirect() bool { return c.Direct != nil }

// listedForDirectChat returns a group with its settings as they apply in an owner's direct chat. It is zero if the
// group is no longer listed.
func listedForDirectChat(
	ctx context.Context, db store.Reader, settings *config.Settings, id chat.GroupID,
) (config.Group, error) {
	group, err := db.Group(ctx, id)
	if err != nil {
		return config.Group{}, err
	}
	listed, isListed := settings.ListedAs(group.Name, group.Address)
	if !isListed {
		return config.Group{}, nil
	}
	listed.Bot.Callers = nil
	// On the owner's own number, it is the general prefix that tells the bot from the owner in this chat.
	listed.Bot.Prefix = settings.Bot.Prefix
	if len(settings.Groups) > 1 {
		listed.Bot.Prefix += "[" + listed.Name + "] "
	}
	return listed, nil
}

// loadDirect returns nil for a question that was asked in a group.
func (w *Worker) loadDirect(ctx context.Context, leased leasedQuestion) (*Direct, error) {
	if leased.About == 0 {
		return nil, nil
	}
	turns, err := w.DB.EarlierTurns(ctx, leased.message, leased.About, maxEarlierTurns)
	if err != nil {
		return nil, err
	}
	return &Direct{GroupName: leased.listed.Name, Turns: turns}, nil
}

// routeDirect recognises what is answered in another way in a direct chat than in a group.
func routeDirect(c Conversation) (Route, bool) {
	if _, isEffect := routeEffect(c); isEffect {
		return Route{Kind: RouteOnlyInGroup}, true
	}
	return Route{}, false
}

func draftOnlyInGroup(c Conversation) Draft {
	return Draft{Text: ownWords(c, fmt.Sprintf(c.say().Direct.OnlyInGroup, c.Direct.GroupName)), IsRefusal: true}
}

// questionForCatchUp returns the question as if it had been asked in the group, which is where a catch-up looks for
// its asker's absence.
func (a *Answerer) questionForCatchUp(ctx context.Context, c Conversation) (store.Message, error) {
	if !c.isDirect() {
		return c.Question, nil
	}
	group, err := a.DB.Group(ctx, c.Group)
	if err != nil {
		return store.Message{}, err
	}
	room, _, err := a.DB.Room(ctx, group.Address)
	if err != nil {
		return store.Message{}, err
	}
	question := store.Message{
		ID: c.Question.ID, Group: c.Group, Sender: c.Question.Sender, Time: c.Question.Time,
		Kind: c.Question.Kind, Text: c.Question.Text,
	}
	if room.Lifetime > 0 {
		question.Expires = question.Time.Add(room.Lifetime)
	}
	return question, nil
}

// lastQuestion returns the owner's question before this one about the same group, or zero.
func (d *Direct) lastQuestion() store.Message {
	for _, turn := range slices.Backward(d.Turns) {
		if !turn.FromBot() {
			return turn
		}
	}
	return store.Message{}
}

// likelyFiles returns the file of the last question, if the owner has only just sent it.
func (d *Direct) likelyFiles(question store.Message) []store.Message {
	last := d.lastQuestion()
	if !senses.IsFile(last) || question.Time.Sub(last.Time) > guessWithin {
		return nil
	}
	return []store.Message{last}
}

// addEarlierTurns shows the direct chat's last turns, as far as a part of the budget goes.
func (b *promptBuilder) addEarlierTurns(c Conversation) {
	allowed := b.budget / 4
	left := allowed
	for _, turn := range slices.Backward(c.Direct.Turns) {
		// A model that saw the group's name before its answers would write it there too.
		withoutPrefix := turn
		withoutPrefix.Text = strings.TrimPrefix(turn.Text, c.Bot.Prefix)
		line := b.lines.Line(withoutPrefix, min(2*lineTokens, int(allowed)/2))
		if !left.Take(line) {
			break
		}
		b.markShown(turn)
		b.data.EarlierTurns = append(b.data.EarlierTurns, line)
	}
	slices.Reverse(b.data.EarlierTurns)
	b.budget -= allowed - left
}
