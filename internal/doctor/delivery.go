package doctor

import (
	"context"
	"fmt"

	"beckon/internal/config"
)

// checkDelivery checks that the replies and digests which the settings ask for can be made, and reach someone.
func checkDelivery(_ context.Context, e *exam) []Finding {
	settings := e.settings
	var trouble []Finding
	for _, group := range settings.Groups {
		name := fmt.Sprintf("%q", group.Name)
		trouble = append(trouble, checkReplies(settings, group)...)
		trouble = append(trouble, checkSummariesHaveModel(name, settings, group.Bot)...)
		trouble = append(trouble, checkDigestToOwner(name, settings, group.Bot.Digest)...)
		trouble = append(trouble, checkDigestToGroup(settings, group)...)
	}
	if len(settings.Groups) == 0 {
		trouble = checkDigestToOwner("a group", settings, settings.Bot.Digest)
	}
	if len(trouble) > 0 {
		return trouble
	}
	return passed("No reply or digest is set to go where it can't.")
}

func checkReplies(settings *config.Settings, group config.Group) []Finding {
	if group.Bot.Mode != config.ModeReply {
		return nil
	}
	if !settings.WhatsApp.Enabled && !settings.Phone.Enabled {
		return warning(fmt.Sprintf("The bot neither hears nor answers %q, since WhatsApp and the phone are both off.",
			group.Name), "Set whatsapp.enabled or phone.enabled to true.")
	}
	if settings.MaySend(group) {
		return nil
	}
	return warning(fmt.Sprintf("The bot can't reply in %q, since it has no way to type on the phone.", group.Name),
		`Set phone.reply_command, or set mode to "observe".`)
}

func checkSummariesHaveModel(groupName string, settings *config.Settings, bot config.Bot) []Finding {
	wantsSummaries := bot.Digest.Every != config.DigestOff || bot.Summaries.Rolling
	if !wantsSummaries || settings.Model.Backend != config.BackendNone {
		return nil
	}
	return warning(fmt.Sprintf(`No digest or running summary is made in %s, since model.backend is "none".`, groupName),
		`Choose a model, or set digest to "off" and rolling_summary to false.`)
}

// checkDigestToOwner only warns while the digest is off, since nothing is lost yet.
func checkDigestToOwner(groupName string, settings *config.Settings, digest config.Digest) []Finding {
	if digest.To != config.ToOwner {
		return nil
	}
	var cause, remedy string
	switch {
	case !settings.WhatsApp.Enabled:
		cause = "only a linked number can write to you, and whatsapp.enabled is false"
		remedy = `Set digest_to to "stored", and read the digests on the dashboard. Or link a number.`
	case settings.LacksOwner():
		cause = "no owner is set"
		remedy = `Put your number in owners, or set digest_to to "stored".`
	default:
		return nil
	}
	detail := fmt.Sprintf(`In %s digest_to is "owner", but a digest reaches nobody, since %s.`, groupName, cause)
	if digest.Every == config.DigestOff {
		return warning(detail, remedy)
	}
	return failed(detail, remedy)
}

func checkDigestToGroup(settings *config.Settings, group config.Group) []Finding {
	digest := group.Bot.Digest
	if digest.Every == config.DigestOff || digest.To != config.ToGroup || settings.MaySend(group) {
		return nil
	}
	const detail = `In %q digest_to is "group", but the bot may not post there, so digests are only stored.`
	return warning(fmt.Sprintf(detail, group.Name), "Let the bot reply there, or change digest_to.")
}
