package answer

import (
	"context"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/model"
	"beckon/internal/organiser"
	"beckon/internal/prompts"
	"beckon/internal/store"
	"beckon/internal/tool"
)

// tightWindowTokens is a window that needs nearly all of its room for the chat.
const tightWindowTokens = 4096

// systemData fills system.tmpl. It tells the model what it can truly do in a group.
type systemData struct {
	config.Bot
	Sarcasm  int
	HasTools bool
	// NothingToAdd is the model's whole answer where Beckon's confirmations say it all.
	NothingToAdd string
	// MarksUnanswered asks a model without tools to end with UnansweredMark where a question should become a gap.
	MarksUnanswered bool
	UnansweredMark  string
	MaxRounds       int
	// HasWeb is false on a back end that has no web tools, whatever the group's settings say.
	HasWeb bool
	// Hears and Speaks are false where no engine is set up.
	Hears, Speaks bool
	// IsPhoneGroup means that the bot sees only notifications, and can only type.
	IsPhoneGroup bool
	// Direct is set for a question in an owner's direct chat.
	Direct *Direct
	// MarksOrganisers means that a line may be marked as an organiser's.
	MarksOrganisers bool
	// HasNotes means that the group has been taught some.
	HasNotes bool
	// IsTight leaves it to !help to describe notes, lists and documents.
	IsTight bool
}

// Setup is the part of the request that all of a group's questions share, so that a back end can get ready for it.
func (a *Answerer) Setup(ctx context.Context, bot config.Bot, group chat.GroupID) (model.Setup, error) {
	hasTools, err := a.hasTools(bot)
	if err != nil {
		return model.Setup{}, err
	}
	return a.setupFor(ctx, Conversation{Bot: bot, Group: group, HasTools: hasTools})
}

// setupFor is setupWith for a caller that has no other use for the notes and the organisers.
func (a *Answerer) setupFor(ctx context.Context, c Conversation) (model.Setup, error) {
	organisers, err := a.readOrganisers(ctx, c)
	if err != nil {
		return model.Setup{}, err
	}
	notes, err := a.DB.Lessons(ctx, c.Group, store.LessonNote)
	if err != nil {
		return model.Setup{}, err
	}
	return a.setupWith(ctx, c, notes, organisers)
}

// setupWith writes the setup of a group that has these notes and organisers.
func (a *Answerer) setupWith(
	ctx context.Context, c Conversation, notes []store.Lesson, organisers organiser.Set,
) (model.Setup, error) {
	bot, group := c.Bot, c.Group
	sarcasm, err := a.DB.Sarcasm(ctx, group)
	if err != nil {
		return model.Setup{}, err
	}
	stored, err := a.DB.Group(ctx, group)
	if err != nil {
		return model.Setup{}, err
	}
	settings := a.Infer.Settings.Current()
	_, isPhoneGroup := settings.ChatOf(config.Group{Name: stored.Name, Address: stored.Address}).PhoneGroupName()
	data := systemDataFor(settings, bot, isPhoneGroup)
	data.Sarcasm = sarcasm
	data.HasTools = c.HasTools
	data.Direct = c.Direct
	data.MarksUnanswered = !c.isDirect()
	data.MarksOrganisers = !organisers.IsEmpty()
	data.HasNotes = len(notes) > 0
	return fillSetup(&a.parsed, data)
}

// systemDataFor fills in what the settings alone decide.
func systemDataFor(settings *config.Settings, bot config.Bot, isPhoneGroup bool) systemData {
	return systemData{
		Bot:          bot,
		HasWeb:       bot.WebSearch && settings.Model.Backend != config.BackendOpenAI,
		Hears:        bot.Voice && settings.Speech.Transcribe.IsSet() && !isPhoneGroup,
		Speaks:       bot.Voice && settings.Speech.Speak.IsSet() && !isPhoneGroup,
		IsPhoneGroup: isPhoneGroup,
		IsTight:      settings.Model.ContextTokens <= tightWindowTokens,
	}
}

func fillSetup(parsed *prompts.Parsed, data systemData) (model.Setup, error) {
	data.NothingToAdd = tool.NothingToAdd
	data.UnansweredMark = unansweredMark
	data.MaxRounds = tool.MaxRounds
	system, err := prompts.FillFrom(parsed, templates, "system.tmpl", data)
	if err != nil {
		return model.Setup{}, err
	}
	return model.Setup{System: system, WebSearch: data.WebSearch, WebFetch: data.WebFetch}, nil
}

// hasTools reports whether a group's questions go to the model with tools.
func (a *Answerer) hasTools(bot config.Bot) (bool, error) {
	if !a.hasModel() || !a.Infer.TakesTools() {
		return false, nil
	}
	return toolsFit(&a.parsed, a.Infer.Settings.Current().Model, bot)
}

// ToolsFit reports whether the descriptions of a group's tools take at most a quarter of the prompt's room.
func ToolsFit(settings config.Model, bot config.Bot) (bool, error) {
	return toolsFit(new(prompts.Parsed), settings, bot)
}

func toolsFit(parsed *prompts.Parsed, settings config.Model, bot config.Bot) (bool, error) {
	tools, err := tool.Offered(bot, true)
	if err != nil {
		return false, err
	}
	setup, err := fillSetup(parsed, systemData{Bot: bot, HasTools: true})
	if err != nil {
		return false, err
	}
	return model.ToolTokens(tools) <= infer.PromptTokens(settings, setup)/4, nil
}
