package answer

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"strings"
	"text/template"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/model"
	"beckon/internal/senses"
	"beckon/internal/transcript"
)

//go:embed prompts/*.tmpl
var prompts embed.FS

const (
	// headingTokens is for the words of the prompt's template.
	headingTokens = 290
	// pictureTokens is about what a picture costs.
	pictureTokens = 1600
)

var errPDFTooLong = errors.New("the PDF has more pages than the model's window holds")

// character is what the system prompt is made from.
type character struct {
	config.Bot
	Sarcasm int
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

// request puts a question in as much of its context as the model's window holds, and returns that too.
// A PDF that doesn't fit is errPDFTooLong if the question points at it, and is otherwise left out.
func (a *Answerer) request(ctx context.Context, bot config.Bot, question inquiry) (model.Request, scene, error) {
	setup, err := a.Setup(ctx, bot, question.Group)
	if err != nil {
		return model.Request{}, scene{}, err
	}
	around, err := a.surroundings(ctx, bot, question.Message)
	if err != nil {
		return model.Request{}, scene{}, err
	}
	room := infer.PromptTokens(a.Infer.Settings.Current().Model, setup) - headingTokens
	request := model.Request{Setup: setup}
	var pictures int
	for _, file := range question.files {
		switch {
		case file.Text != "":
			file.from.Text = file.Text
			around.documents = append(around.documents, file.from)
		case file.Attachment.MediaType != model.PDF:
			request.Attachments = append(request.Attachments, file.Attachment)
			pictures++
		case file.Attachment.PDFTokens()+lineTokens <= room:
			// That leaves room for the question at least.
			request.Attachments = append(request.Attachments, file.Attachment)
			room -= file.Attachment.PDFTokens()
		case !file.guessed:
			return model.Request{}, scene{}, errPDFTooLong
		}
	}
	// Small local models spend far less on a picture than Claude does, so the text keeps a third of the room.
	shown := newScene(bot, around, transcript.TokenBudget(max(room/3, room-pictures*pictureTokens)))
	shown.Attached = len(request.Attachments) > 0
	shown.Spoken = bot.Voice && senses.WantsVoice(question.Text)
	request.Prompt, err = fill("question.tmpl", shown)
	return request, shown, err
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
