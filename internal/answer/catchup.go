package answer

import (
	"context"

	"beckon/internal/config"
	"beckon/internal/digest"
	"beckon/internal/outbox"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// catchUp takes one step of a summary, if that is what the question asks for.
func (a *Answerer) catchUp(ctx context.Context, bot config.Bot, question store.Message, calls int, keep keeper) (asked bool, err error) {
	text := words(bot, question)
	request, asked := digest.ReadCatchUp(text, question.Time.In(bot.Location))
	if !asked {
		return false, nil
	}
	// A bare "summarise" on someone's message is about that message.
	if quoted, found, err := a.DB.Message(ctx, question.Quoted); err != nil || found && !quoted.FromBot() && request == (digest.Extent{}) && !digest.SaysMissed(text) {
		return false, err
	}
	summariser := &digest.Summariser{DB: a.DB, Infer: a.Infer}
	job, err := summariser.CatchUp(ctx, bot, question, request)
	if err != nil {
		return true, err
	}
	job.Calls = calls
	return true, summariser.Step(ctx, job, func(tx *store.Tx, result digest.Result) error {
		return keep(tx, draft{
			text: outbox.Render(bot, result.Markdown(bot, phrase.For(text))), failure: result.Failure,
			steps: result.Calls, summarises: result.Range,
		})
	})
}
