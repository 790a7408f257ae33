package answer

import (
	"context"
	"regexp"
	"slices"
	"time"

	"beckon/internal/config"
	"beckon/internal/recall"
	"beckon/internal/store"
	"beckon/internal/trigger"
)

const (
	// maxLater is how many messages from after the question are shown, for an afterthought or the
	// answer to the question before.
	maxLater = 5
	maxHits  = 12
	maxPolls = 2
	// The answer to what a hit asks is more likely to follow it than to come before.
	neighboursBefore, neighboursAfter = 1, 2
	// neighbourGap is the silence that ends a conversation.
	neighbourGap = 12 * time.Hour
)

var aboutPolls = regexp.MustCompile(`(?i)\b(won|win(s|ner|ning)?|polls?|vot(e[sd]?|ing)|results?)\b|סקר|נ[י]?צח|זכה|הצבע|תוצא`)

// surroundings are the messages that may help with a question.
type surroundings struct {
	question, quoted store.Message
	recent           []store.Message
	// documents are text files, each as its message with the file for a text.
	documents []store.Message
	// summary is the running one, or zero.
	summary store.Summary
	// passages are each a hit and then its neighbours, the best first.
	passages [][]store.Message
}

func (a *Answerer) surroundings(ctx context.Context, bot config.Bot, question store.Message) (s surroundings, err error) {
	s.question = question
	if s.quoted, _, err = a.DB.Message(ctx, question.Quoted); err != nil {
		return s, err
	}
	if bot.Summaries.Rolling {
		if s.summary, _, err = a.DB.RollingSummary(ctx, question.Group); err != nil {
			return s, err
		}
	}
	later, err := a.DB.MessagesAfter(ctx, question, min(maxLater, bot.ContextMessages/2))
	if err != nil {
		return s, err
	}
	earlier, err := a.DB.MessagesBefore(ctx, question, bot.ContextMessages-len(later))
	if err != nil {
		return s, err
	}
	s.recent = slices.Concat(earlier, later)
	hits, err := a.search(ctx, bot, question, s.quoted, maxHits)
	// "What won?" shares no word with the poll that it is about.
	if err == nil && bot.Recall && aboutPolls.MatchString(question.Text) {
		var polls []store.Message
		polls, err = a.DB.Polls(ctx, question.Group, maxPolls)
		hits = append(polls, hits...)
	}
	for _, hit := range hits {
		if err == nil {
			var passage []store.Message
			passage, err = a.passage(ctx, hit)
			s.passages = append(s.passages, passage)
		}
	}
	return s, err
}

// search looks for a question's words and those of what it replies to, since "and where?" says little.
func (a *Answerer) search(ctx context.Context, bot config.Bot, question, quoted store.Message, limit int) ([]store.Message, error) {
	if !bot.Recall {
		return nil, nil
	}
	if quoted.ID != 0 && quoted.FromBot() {
		var err error
		if quoted, _, err = a.DB.Message(ctx, quoted.Quoted); err != nil {
			return nil, err
		}
	}
	return a.Recall.Search(ctx, recall.Query{
		Group: question.Group, Text: words(bot, question) + "\n" + words(bot, quoted),
		Now: question.Time, Zone: bot.Location, Asker: question.Sender.ID, Limit: limit,
	})
}

func (a *Answerer) passage(ctx context.Context, hit store.Message) ([]store.Message, error) {
	after, err := a.DB.MessagesAfter(ctx, hit, neighboursAfter)
	if err != nil {
		return nil, err
	}
	before, err := a.DB.MessagesBefore(ctx, hit, neighboursBefore)
	return slices.DeleteFunc(slices.Concat([]store.Message{hit}, after, before), func(m store.Message) bool {
		return m.Time.Sub(hit.Time).Abs() > neighbourGap
	}), err
}

// words is a message without the trigger, which may be in another language.
func words(bot config.Bot, message store.Message) string {
	if rest, found := trigger.Find(message.Text, bot.Triggers); found {
		return rest
	}
	return message.Text
}
