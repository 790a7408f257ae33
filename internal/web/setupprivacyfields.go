package web

import "beckon/internal/config"

func privacyCards() []settingsCard {
	modes := []settingChoice{
		{string(config.ModeReply), "Answers when it is called"}, {string(config.ModeObserve), "Only listens"},
	}
	retentions := []settingChoice{
		{"0s", "No limit"}, {"730d", "2 years"}, {"365d", "1 year"}, {"180d", "6 months"}, {"90d", "3 months"},
		{"30d", "30 days"}, {"7d", "7 days"}, {"1d", "1 day"},
	}
	noOrYes := []settingChoice{{"false", "No"}, {"true", "Yes"}}
	return []settingsCard{
		{"The group's messages", []settingField{
			{Key: "mode", Label: "In the group, the bot", Choices: modes,
				Hint: "A bot that only listens still stores the messages, but never writes to the group."},
			{Key: "retention", Label: "How long messages are kept", Choices: retentions,
				Hint: "Older messages are erased from Beckon for good, but not from WhatsApp. " +
					"Notes, lists and documents stay."},
			{Key: "recall", Label: "Answer from the whole history", Choices: noOrYes,
				Hint: "The model is shown older messages that match a question. With No, it gets only the recent " +
					"and the pinned ones, unless someone asks for a catch-up."},
			{Key: "read_announcements", Label: "Read the community's announcements", Choices: noOrYes,
				Hint: "Answers may repeat what the admins of the group's community announced. The announcement " +
					"group must be listed too."},
		}},
		{"The web", []settingField{
			{Key: "web_search", Label: "Let the model search the web", Choices: noOrYes,
				Hint: "Words from the chat can end up in a search, and searches may cost extra. Only Claude " +
					"models have the web."},
			{Key: "web_fetch", Label: "Let the model open web pages", Choices: noOrYes,
				Hint: "A member could trick the model into putting chat text into a page's address, which sends " +
					"it to that site. Before you allow either, check that the persona says only what you want."},
		}},
	}
}
