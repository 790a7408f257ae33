package setup

import "beckon/internal/config"

// FirstQuestion is what to type in a group to see the bot answer. It is empty if the bot posts no answers there, or
// has no trigger.
func FirstQuestion(bot config.Bot) string {
	if bot.Mode != config.ModeReply || len(bot.Triggers) == 0 {
		return ""
	}
	return bot.Triggers[0] + " what can you do?"
}
