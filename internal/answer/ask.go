package answer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"unicode/utf8"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/tool"
	"beckon/internal/transcript"
)

// ErrSourceChanged means that an answer was withheld, since it may have words that are no longer stored.
var ErrSourceChanged = errors.New("something that the answer repeats was edited or erased meanwhile; ask again")

// Unsent is the answer to a question that belongs to no chat.
type Unsent struct {
	Text string
	Uses []store.ToolUse
	// Sources tell later whether the answer may still be shown.
	Sources Sources
}

// CheckQuestion returns why a typed question can't be asked, or nil.
func CheckQuestion(text string) error {
	if text == "" {
		return errors.New("the question is empty")
	}
	if length := utf8.RuneCountInString(text); length > transcript.MaxChars {
		return fmt.Errorf("the question has %d characters, and the limit is %d", length, transcript.MaxChars)
	}
	return nil
}

// Ask answers a question that belongs to no chat, as the bot would post it. It posts nothing and sets
// no reminder, but its model call is recorded like any other. A failure of the model is returned as the error.
func (a *Answerer) Ask(ctx context.Context, bot config.Bot, group chat.GroupID, text string) (string, error) {
	unsent, err := a.askUnsent(ctx, bot, group, text)
	return unsent.Text, err
}

// AskWithoutWeb is Ask for someone who must not be able to send the history elsewhere, which a search or
// a fetch could do. It also returns the model's uses of tools.
func (a *Answerer) AskWithoutWeb(ctx context.Context, bot config.Bot, group chat.GroupID, text string) (Unsent, error) {
	bot.WebSearch = false
	bot.WebFetch = false
	return a.askUnsent(ctx, bot, group, text)
}

func (a *Answerer) askUnsent(ctx context.Context, bot config.Bot, group chat.GroupID, text string) (Unsent, error) {
	c, err := a.loadUnsent(ctx, bot, group, text)
	if err != nil {
		return Unsent{}, err
	}
	var earlier string
	var uses []store.ToolUse
	sources := Sources{group: group}
	for {
		draft, err := a.generate(ctx, c, route(c))
		if err != nil {
			return Unsent{}, err
		}
		if draft.Failure != nil {
			return Unsent{}, draft.Failure
		}
		sources.add(draft)
		uses = append(uses, draft.Uses...)
		if draft.Steps == 0 {
			if err := sources.Check(ctx, a.DB.Reader); err != nil {
				return Unsent{}, err
			}
			return Unsent{Text: earlier + draft.Text, Uses: uses, Sources: sources}, nil
		}
		if draft.Text != "" {
			earlier = draft.Text + "\n\n"
		}
		c.Queued.Steps += draft.Steps
		c.HandedOver = cmp.Or(draft.HandsOver, c.HandedOver)
	}
}

// loadUnsent reads the Conversation of a question that belongs to no chat.
func (a *Answerer) loadUnsent(
	ctx context.Context, bot config.Bot, group chat.GroupID, text string,
) (Conversation, error) {
	// No member has a negative ID, and zero would be the bot.
	owner := store.Member{ID: -1, Person: chat.Person{Name: "Owner"}}
	now := a.DB.Now()
	c := Conversation{
		Bot:      bot,
		Group:    group,
		Asked:    now,
		HasModel: a.hasModel(),
	}
	c.setQuestion(store.Message{Group: group, Sender: owner, Time: now, Kind: chat.KindText, Text: text})
	err := c.chooseLanguage(ctx, a.DB.Reader)
	if err != nil {
		return Conversation{}, err
	}
	if c.AnnouncementGroup, err = a.openAnnouncements(ctx, group); err != nil {
		return Conversation{}, err
	}
	if c.HasTools, err = a.hasTools(bot); err != nil {
		return Conversation{}, err
	}
	if c.Lists, err = tool.ReadLists(ctx, a.DB.Reader, group); err != nil {
		return Conversation{}, err
	}
	return c, nil
}
