package digest

import (
	"context"
	"time"

	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/trigger"
)

const (
	// arrival is how long before a request a greeting is still part of coming back.
	arrival      = 30 * time.Minute
	maxGreetings = 10
	// newcomerSpan is what someone who has never written gets.
	newcomerSpan = 7 * 24 * time.Hour
	maxLast      = 20000
)

// CatchUp is the job that answers a member's request. Without recall it reaches only the recent messages.
func (s *Summariser) CatchUp(ctx context.Context, bot config.Bot, question store.Message, request Request) (Job, error) {
	job, err := s.span(ctx, bot, question, request)
	if err != nil || bot.Recall {
		return job, err
	}
	recent, err := s.span(ctx, bot, question, Request{Last: max(1, bot.ContextMessages)})
	if recent.After.Compare(job.After) > 0 {
		job.After = recent.After
	}
	return job, err
}

func (s *Summariser) span(ctx context.Context, bot config.Bot, question store.Message, request Request) (Job, error) {
	job := Job{Bot: bot, Group: question.Group, Before: question.Position(), Request: question}
	switch {
	case request.Last > 0:
		last, err := s.DB.LatestBetween(ctx, job.Group, store.Position{}, job.Before, min(request.Last, maxLast)+1)
		if len(last) > min(request.Last, maxLast) {
			job.After = last[len(last)-1].Position()
		}
		return job, err
	case !request.Period.From.IsZero():
		job.After = store.Before(request.Period.From)
		if request.Period.Until.Before(question.Time) {
			job.Before = store.Before(request.Period.Until)
		}
		return job, nil
	}
	var err error
	job.After, err = s.lastPresent(ctx, bot, question)
	return job, err
}

// lastPresent is where the asker last took part, before they came back to ask.
func (s *Summariser) lastPresent(ctx context.Context, bot config.Bot, question store.Message) (store.Position, error) {
	own, err := s.DB.LatestBy(ctx, question.Group, question.Sender.ID, question.Position(), maxGreetings)
	if err != nil {
		return store.Position{}, err
	}
	for _, m := range own {
		words, called := trigger.Find(m.Text, bot.Triggers)
		_, asked := ReadRequest(words, m.Time)
		if question.Time.Sub(m.Time) > arrival || !isGreeting(m.Text) && (!called || !asked) {
			return m.Position(), nil
		}
	}
	latest, err := s.DB.LatestBetween(ctx, question.Group, store.Position{}, question.Position(), len(own)+1)
	if err != nil || len(latest) == 0 {
		return store.Position{}, err
	}
	return store.Before(latest[len(latest)-1].Time.Add(-newcomerSpan)), nil
}
