package answer

import (
	"context"
	"embed"
	"fmt"
	"slices"
	"strings"
	"text/template"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/model"
	"beckon/internal/store"
	"beckon/internal/transcript"
)

//go:embed prompts/*.tmpl
var prompts embed.FS

const (
	// maxLater is how many messages from after the question are shown, for an afterthought or the
	// answer to the question before.
	maxLater = 5
	// lineTokens keeps one long message from crowding out the others.
	lineTokens = 600
	// headingTokens is for the words of the prompt's template.
	headingTokens = 160
)

// character is what the system prompt is made from.
type character struct {
	config.Bot
	Sarcasm int
}

// scene is what the model is shown. Every string but Now is a transcript line.
type scene struct {
	Now      string
	Recent   []string
	Quoted   string
	Question string
}

// Setup is the same for each of a group's questions, so that a back end can get ready for it.
func (a *Answerer) Setup(ctx context.Context, bot config.Bot, group chat.GroupID) (model.Setup, error) {
	sarcasm, err := a.DB.Sarcasm(ctx, group)
	if err != nil {
		return model.Setup{}, err
	}
	system, err := fill("system.tmpl", character{bot, sarcasm})
	return model.Setup{System: system, WebSearch: bot.WebSearch, WebFetch: bot.WebFetch}, err
}

// request puts a question in as much of its context as the model's window holds.
func (a *Answerer) request(ctx context.Context, bot config.Bot, question store.Message) (model.Request, error) {
	setup, err := a.Setup(ctx, bot, question.Group)
	if err != nil {
		return model.Request{}, err
	}
	recent, err := a.recent(ctx, bot, question)
	if err != nil {
		return model.Request{}, err
	}
	quoted, quotes, err := a.DB.Message(ctx, question.Quoted)
	if err != nil {
		return model.Request{}, err
	}

	lines := transcript.New(bot.Name, bot.Location, append(recent, quoted, question))
	room := transcript.Room(infer.Room(a.Infer.Settings.Current().Model, setup) - headingTokens)
	shown := scene{Now: time.Now().In(bot.Location).Format("Monday 2 January 2006, 15:04 (MST)")}
	shown.Question = lines.Line(question, int(room)/2)
	room.Take(shown.Question)
	if line := lines.Line(quoted, int(room)/2); quotes && room.Take(line) {
		shown.Quoted = line
	}
	for _, message := range slices.Backward(recent) {
		line := lines.Line(message, min(lineTokens, int(room)))
		if !room.Take(line) {
			break
		}
		shown.Recent = append(shown.Recent, line)
	}
	slices.Reverse(shown.Recent)

	prompt, err := fill("question.tmpl", shown)
	return model.Request{Setup: setup, Prompt: prompt}, err
}

// recent returns the messages around a question, oldest first.
func (a *Answerer) recent(ctx context.Context, bot config.Bot, question store.Message) ([]store.Message, error) {
	later, err := a.DB.MessagesAfter(ctx, question, min(maxLater, bot.ContextMessages/2))
	if err != nil {
		return nil, err
	}
	earlier, err := a.DB.MessagesBefore(ctx, question, bot.ContextMessages-len(later))
	return slices.Concat(earlier, later), err
}

func fill[T character | scene](name string, data T) (string, error) {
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
