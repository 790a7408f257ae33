package answer

import (
	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/model"
	"beckon/internal/prompts"
)

// RoomForChat is how many tokens of the model's window are left for a question and the chat around it, beside a
// group's persona, Beckon's own instructions and the reply. It is for a prompt without tools, and may be negative.
func RoomForChat(settings *config.Settings, group config.Group) (int, error) {
	data := systemDataFor(settings, group.Bot, settings.IsPhoneGroup(group))
	data.MarksUnanswered = true
	data.MarksOrganisers = true
	setup, err := fillSetup(new(prompts.Parsed), data)
	if err != nil {
		return 0, err
	}
	headings, err := prompts.Fill(templates, "question.tmpl", promptData{})
	if err != nil {
		return 0, err
	}
	return infer.PromptTokens(settings.Model, setup) - model.Tokens(headings), nil
}
