package tool

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"

	"beckon/internal/config"
	"beckon/internal/model"
)

//go:embed tools.json
var descriptions []byte

// The names of the tools. They are public interface.
const (
	nameSearchHistory   = "search_history"
	nameReadMessages    = "read_messages"
	nameOpenAttachment  = "open_attachment"
	nameReadResponses   = "read_responses"
	nameCatchUp         = "catch_up"
	nameSetReminder     = "set_reminder"
	nameChangeReminder  = "change_reminder"
	nameCancelReminder  = "cancel_reminder"
	namePostPoll        = "post_poll"
	nameSaveNote        = "save_note"
	nameDeleteNote      = "delete_note"
	nameEditList        = "edit_list"
	nameAskOrganisers   = "ask_organisers"
	nameOfferForgetting = "offer_forgetting"
	nameReplyByVoice    = "reply_by_voice"
)

// Offered returns the tools that a group's settings allow. The list doesn't depend on who asks, so that a provider
// can cache it. Outside a chat there are only those that read the history.
func Offered(bot config.Bot, isInChat bool) ([]model.Tool, error) {
	var described []struct {
		Name        string          `json:"name"`
		Description string          `json:"description"`
		Schema      json.RawMessage `json:"schema"`
	}
	if err := json.Unmarshal(descriptions, &described); err != nil {
		return nil, fmt.Errorf("read the tools' descriptions: %w", err)
	}
	var offered []model.Tool
	for _, tool := range described {
		if !isOffered(tool.Name, bot, isInChat) {
			continue
		}
		compact, err := json.Marshal(tool.Schema)
		if err != nil {
			return nil, fmt.Errorf("read the schema of %s: %w", tool.Name, err)
		}
		offered = append(offered, model.Tool{Name: tool.Name, Description: tool.Description, Schema: compact})
	}
	return offered, nil
}

// OnlyReading leaves out the tools that change anything, as an owner's direct chat has none of those.
func OnlyReading(tools []model.Tool) []model.Tool {
	reading := []string{nameSearchHistory, nameReadMessages, nameOpenAttachment, nameReadResponses, nameCatchUp}
	return slices.DeleteFunc(tools, func(tool model.Tool) bool { return !slices.Contains(reading, tool.Name) })
}

func isOffered(name string, bot config.Bot, isInChat bool) bool {
	switch name {
	case nameSearchHistory, nameReadMessages:
		return bot.Recall
	case nameCatchUp, nameReadResponses:
		return true
	case nameOpenAttachment:
		return isInChat && (bot.Vision || bot.Voice)
	case nameSetReminder, nameChangeReminder, nameCancelReminder:
		return isInChat && bot.Reminders != config.Nobody
	case namePostPoll:
		return isInChat && bot.Polls != config.Nobody
	case nameSaveNote, nameDeleteNote:
		return isInChat && bot.Notes != config.Nobody
	case nameEditList:
		return isInChat && bot.Lists != config.Nobody
	case nameReplyByVoice:
		return isInChat && bot.Voice
	}
	return isInChat
}

// runnerOf returns the code of a tool that the session offers, or nil.
func (s *Session) runnerOf(name string) runner {
	if !slices.ContainsFunc(s.Tools, func(tool model.Tool) bool { return tool.Name == name }) {
		return nil
	}
	switch name {
	case nameSearchHistory:
		return withArguments(s.searchHistory)
	case nameReadMessages:
		return withArguments(s.readMessages)
	case nameOpenAttachment:
		return withArguments(s.openAttachment)
	case nameReadResponses:
		return withArguments(s.readResponses)
	case nameCatchUp:
		return withArguments(s.catchUp)
	case nameSetReminder:
		return withArguments(s.setReminder)
	case nameChangeReminder:
		return withArguments(s.changeReminder)
	case nameCancelReminder:
		return withArguments(s.cancelReminder)
	case namePostPoll:
		return withArguments(s.postPoll)
	case nameSaveNote:
		return withArguments(s.saveNote)
	case nameDeleteNote:
		return withArguments(s.deleteNote)
	case nameEditList:
		return withArguments(s.editList)
	case nameAskOrganisers:
		return withArguments(s.askOrganisers)
	case nameOfferForgetting:
		return withArguments(s.offerForgetting)
	case nameReplyByVoice:
		return withArguments(s.replyByVoice)
	}
	return nil
}
