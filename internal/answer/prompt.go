package answer

import (
	"context"
	"embed"
	"fmt"
	"strings"
	"text/template"
	"time"

	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/store"
	"beckon/internal/transcript"
)

//go:embed prompts/*.tmpl
var prompts embed.FS

// maxLater is how many messages from after the question are shown, for an afterthought or the
// answer to the question before.
const maxLater = 5

// scene is what the model is shown. Every string but Now is a transcript line.
type scene struct {
	Now      string
	Recent   []string
	Quoted   string
	Question string
}

// Setup is the same for each of a group's questions, so that a back end can get ready for it.
func Setup(bot config.Bot) (model.Setup, error) {
	system, err := fill("system.tmpl", bot)
	return model.Setup{System: system, WebSearch: bot.WebSearch, WebFetch: bot.WebFetch}, err
}

// request puts a question in its context.
func (a *Answerer) request(ctx context.Context, bot config.Bot, question store.Message) (model.Request, error) {
	later, err := a.DB.MessagesAfter(ctx, question, min(maxLater, bot.ContextMessages/2))
	if err != nil {
		return model.Request{}, err
	}
	earlier, err := a.DB.MessagesBefore(ctx, question, bot.ContextMessages-len(later))
	if err != nil {
		return model.Request{}, err
	}
	quoted, quotes, err := a.DB.Message(ctx, question.Quoted)
	if err != nil {
		return model.Request{}, err
	}

	lines := transcript.New(bot.Name, bot.Location)
	shown := scene{Now: time.Now().In(bot.Location).Format("Monday 2 January 2006, 15:04 (MST)")}
	for _, message := range append(earlier, later...) {
		shown.Recent = append(shown.Recent, lines.Short(message))
	}
	if quotes {
		shown.Quoted = lines.Long(quoted)
	}
	shown.Question = lines.Long(question)

	setup, err := Setup(bot)
	if err != nil {
		return model.Request{}, err
	}
	prompt, err := fill("question.tmpl", shown)
	return model.Request{Setup: setup, Prompt: prompt}, err
}

func fill[T config.Bot | scene](name string, data T) (string, error) {
	parsed, err := template.ParseFS(prompts, "prompts/"+name)
	if err != nil {
		return "", err
	}
	var filled strings.Builder
	if err := parsed.Execute(&filled, data); err != nil {
		return "", fmt.Errorf("fill in the prompt: %w", err)
	}
	return filled.String(), nil
}
