package answer

import (
	"context"
	"slices"

	"beckon/internal/jobs"
	"beckon/internal/lazyregexp"
	"beckon/internal/organiser"
	"beckon/internal/store"
	"beckon/internal/tool"
	"beckon/internal/trigger"
)

const (
	// maxLater is how many messages from after the question are shown, for an afterthought or the
	// answer to the question before.
	maxLater = 5
	maxPolls = 2
	// hitsWithNeighbours is how many of the best hits are shown with their neighbours. The search ranks neighbours
	// too, so further down another hit is more use.
	hitsWithNeighbours = 8
	// maxRecentHits is how many hits are expected among the recent messages at most.
	maxRecentHits = 10

	maxListedSenders = 30
	// shortestLineTokens is less than any message's line costs.
	shortestLineTokens = 30
	// shortLineTokens is what the line of a message of a few words costs.
	shortLineTokens = 60
)

var aboutPolls = lazyregexp.New(
	`(?i)\b(won|win(s|ner|ning)?|polls?|vot(e[sd]?|ing)|results?)\b|סקר|נ[י]?צח|זכה|הצבע|תוצא`)

// promptContext is every part of the history that may help with a question. Not all of it may fit.
type promptContext struct {
	quoted store.Message
	// searchText is the words by which things are found for the question.
	searchText string
	notes      []store.Lesson
	pins       store.Pins
	// waitForDocuments gives the result of the search of the documents, which runs beside that of the history.
	waitForDocuments func() (documentContext, error)
	// recent are the messages around the question, oldest first.
	recent []store.Message
	// summary is the running one, or zero.
	summary store.Summary
	// passages are each a search hit and then what should be read with it, the best first.
	passages [][]store.Message
	// older is all of the history before the recent messages, oldest first, if isShort says that it may fit whole.
	older   []store.Message
	isShort bool
	// announcements are from the group's community, the most wanted first.
	announcements []store.Message
	// reminders are those that the asker may change, their own first.
	reminders []store.Reminder
	// senders are all who have written, if the model has tools and they are few enough to list.
	senders []store.Member
	// organisers are those whose messages are marked.
	organisers organiser.Set
}

// history gives the reading of the conversation's group.
func (a *Answerer) history(c Conversation) tool.History {
	return tool.History{DB: a.DB.Reader, Recall: a.Recall, Group: c.Group, Zone: c.Bot.Location}
}

// readContext reads all but the passages, which a history that is shown whole doesn't need.
func (a *Answerer) readContext(ctx context.Context, c Conversation) (promptContext, error) {
	var found promptContext
	var err error
	// The quoted message is read again, since it may have been transcribed or erased after it was loaded.
	if found.quoted, _, err = a.DB.Message(ctx, c.Quoted.ID); err != nil {
		return promptContext{}, err
	}
	if found.searchText, err = a.searchText(ctx, c, found.quoted); err != nil {
		return promptContext{}, err
	}
	// What was taught is shown even where recall is off.
	if found.notes, err = a.DB.Lessons(ctx, c.Group, store.LessonNote); err != nil {
		return promptContext{}, err
	}
	text := found.searchText
	found.waitForDocuments = jobs.Start(func() (documentContext, error) { return a.readDocuments(ctx, c, text) })
	if c.Bot.Summaries.Rolling {
		if found.summary, err = a.history(c).RunningSummary(ctx); err != nil {
			return promptContext{}, err
		}
	}
	// Members see the pins at the top of the chat, so they are shown even where recall is off.
	if found.pins, err = a.DB.Pins(ctx, c.Group, a.DB.Now()); err != nil {
		return promptContext{}, err
	}
	if found.recent, err = a.recentMessages(ctx, c); err != nil {
		return promptContext{}, err
	}
	if found.older, found.isShort, err = a.shortHistory(ctx, c, found.recent); err != nil {
		return promptContext{}, err
	}
	if found.announcements, err = a.readAnnouncements(ctx, c, found.searchText); err != nil {
		return promptContext{}, err
	}
	if found.reminders, err = a.askersReminders(ctx, c); err != nil {
		return promptContext{}, err
	}
	if found.organisers, err = a.readOrganisers(ctx, c); err != nil {
		return promptContext{}, err
	}
	if found.senders, err = a.fewSenders(ctx, c); err != nil {
		return promptContext{}, err
	}
	return found, nil
}

func (a *Answerer) readOrganisers(ctx context.Context, c Conversation) (organiser.Set, error) {
	return organiser.ReadWithAnnouncers(ctx, a.DB.Reader, a.Infer.Settings.Current(), c.Group, c.AnnouncementGroup)
}

// fewSenders returns the names that a tool's arguments may use, unless there are too many to be worth their tokens.
func (a *Answerer) fewSenders(ctx context.Context, c Conversation) ([]store.Member, error) {
	if !c.HasTools {
		return nil, nil
	}
	senders, err := a.DB.Senders(ctx, c.Group)
	if err != nil {
		return nil, err
	}
	senders, err = a.DB.WithoutOptedOut(ctx, c.Group, senders)
	if err != nil {
		return nil, err
	}
	if len(senders) > maxListedSenders {
		return nil, nil
	}
	return senders, nil
}

// shortHistory returns all that came before the recent messages, unless that is too much for recall_tokens.
func (a *Answerer) shortHistory(
	ctx context.Context, c Conversation, recent []store.Message,
) (older []store.Message, isShort bool, err error) {
	if !c.Bot.Recall {
		return nil, false, nil
	}
	most := c.Bot.RecallTokens / shortestLineTokens
	size, err := a.DB.RoughSize(ctx, c.Group)
	if err != nil {
		return nil, false, err
	}
	if size > most+len(recent)+1 {
		return nil, false, nil
	}
	end := c.Question.Position()
	if len(recent) > 0 && recent[0].Position().Compare(end) < 0 {
		end = recent[0].Position()
	}
	older, err = a.history(c).Before(ctx, end, most+1)
	return older, len(older) <= most, err
}

// askersReminders returns the pending reminders that the asker may change, their own first.
func (a *Answerer) askersReminders(ctx context.Context, c Conversation) ([]store.Reminder, error) {
	if !c.isInChat() || c.isDirect() {
		return nil, nil
	}
	all, err := a.DB.Reminders(ctx, c.Group)
	if err != nil {
		return nil, err
	}
	var own, others []store.Reminder
	for _, reminder := range all {
		switch {
		case !c.asker().MayChange(reminder):
		case reminder.Member.ID == c.Question.Sender.ID:
			own = append(own, reminder)
		default:
			others = append(others, reminder)
		}
	}
	return append(own, others...), nil
}

func (a *Answerer) recentMessages(ctx context.Context, c Conversation) ([]store.Message, error) {
	history, place := a.history(c), c.Question.Position()
	later, err := history.After(ctx, place, min(maxLater, c.Bot.ContextMessages/2))
	if err != nil {
		return nil, err
	}
	earlier, err := history.Before(ctx, place, c.Bot.ContextMessages-len(later))
	if err != nil {
		return nil, err
	}
	return slices.Concat(earlier, later), nil
}

// recallPassages searches the whole history for the question, for as many hits as so many tokens could hold.
func (a *Answerer) recallPassages(
	ctx context.Context, c Conversation, found promptContext, tokens int,
) ([][]store.Message, error) {
	if !c.Bot.Recall || tokens < shortestLineTokens {
		return nil, nil
	}
	history := a.history(c)
	// A hit that is among the recent messages takes none of the tokens.
	search := c.searchFor(found.searchText, 1+tokens/shortLineTokens+min(len(found.recent), maxRecentHits))
	hits, err := history.Search(ctx, search)
	if err != nil {
		return nil, err
	}
	// "What won?" shares no word with the poll that it is about.
	if aboutPolls.MatchString(c.Question.Text) {
		polls, err := history.Polls(ctx, maxPolls)
		if err != nil {
			return nil, err
		}
		hits = append(polls, hits...)
	}
	return history.Passages(ctx, search, hits, hitsWithNeighbours)
}

// searchText is the question's words and those of what it replies to, since "and where?" says little.
// For a reply to the bot, those are the words of the question that the bot answered.
func (a *Answerer) searchText(ctx context.Context, c Conversation, quoted store.Message) (string, error) {
	if quoted.ID == 0 && c.isDirect() {
		// In a direct chat, people follow up without quoting.
		quoted = c.Direct.lastQuestion()
	}
	if quoted.ID != 0 && quoted.FromBot() {
		var err error
		if quoted, _, err = a.DB.Message(ctx, quoted.Quoted); err != nil {
			return "", err
		}
	}
	return c.searchText() + "\n" + trigger.Strip(quoted.Text, c.Bot.Triggers), nil
}

// searchFor is a search that is made for the question.
func (c Conversation) searchFor(text string, limit int) tool.Search {
	return tool.Search{
		Text: text, Asker: c.Question.Sender.ID, Asked: c.Question.Time, Limit: limit,
		WithCalls: true, Question: c.Question.ID,
	}
}
