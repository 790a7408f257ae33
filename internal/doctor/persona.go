package doctor

import (
	"context"
	"fmt"

	"beckon/internal/answer"
	"beckon/internal/config"
	"beckon/internal/model"
)

const (
	// questionTokens holds a short question with its sender and the time.
	questionTokens = 50
	// chatTokens holds about ten messages too.
	chatTokens = 400
)

// checkPersona checks that each group's persona leaves room in the model's window. While no group is listed, it
// checks the general one.
func checkPersona(_ context.Context, e *exam) []Finding {
	settings := e.settings
	if settings.Model.Backend == config.BackendNone {
		return skipped(`model.backend is "none".`)
	}
	var trouble []Finding
	for _, group := range settings.Groups {
		trouble = append(trouble, checkPersonaIn(fmt.Sprintf("%q", group.Name), settings, group)...)
	}
	if len(settings.Groups) == 0 {
		trouble = checkPersonaIn("a group", settings, config.Group{Bot: settings.Bot})
	}
	if len(trouble) > 0 {
		return trouble
	}
	return passed("It leaves room for the chat in a window of %d tokens.", settings.Model.ContextTokens)
}

func checkPersonaIn(groupName string, settings *config.Settings, group config.Group) []Finding {
	room, err := answer.RoomForChat(settings, group)
	if err != nil {
		return warning("The persona could not be measured: "+err.Error(), "Report this as a fault of Beckon.")
	}
	if room >= chatTokens {
		return nil
	}
	personaTokens := model.Tokens(group.Bot.Persona)
	sizes := fmt.Sprintf("In %s the persona takes about %d tokens of a window of %d. "+
		"With Beckon's own instructions and the reply, that leaves",
		groupName, personaTokens, settings.Model.ContextTokens)
	remedy := "Run the model with a larger window, and raise model.context_tokens to match."
	if lacking := chatTokens - room; lacking < personaTokens {
		remedy += fmt.Sprintf(" Or shorten the persona by %d tokens, and teach its facts as notes.", lacking)
	}
	if room >= questionTokens {
		return warning(fmt.Sprintf("%s only %d for a question and the chat.", sizes, room), remedy)
	}
	// In a group that is only observed, no member's question is lost.
	if group.Bot.Mode == config.ModeObserve {
		return warning(sizes+" no room for a question of yours.", remedy)
	}
	return failed(sizes+" no room for a question, so none is answered.", remedy)
}
