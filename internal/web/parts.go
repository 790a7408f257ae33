package web

import (
	"fmt"
	"strings"
	"time"

	"beckon/internal/control"
)

// part is how the bot, the link, the phone or the model stands, in words for the owner.
type part struct {
	control.Condition
	Name, Note string
	// Cause and Remedy are empty while all is well.
	Cause, Remedy string
}

// Words is the state without its underscores.
func (p part) Words() string { return strings.ReplaceAll(p.State, "_", " ") }

// Tone is the class that colours the part.
func (p part) Tone() string {
	if !p.OK {
		return "bad"
	}
	switch p.State {
	case "unused", "untried", "waiting":
		return "idle"
	case "off", "over_budget":
		return "held"
	}
	return "good"
}

func brokenSettingsPart(cause error) part {
	return part{
		Condition: control.Condition{OK: false, State: "broken"}, Name: "Settings", Cause: cause.Error(),
		Remedy: "Beckon keeps the last good settings until you mend the file, and can't start again before that.",
	}
}

func parts(status control.Status, now time.Time) []part {
	health := status.Health()
	ago := func(t time.Time) string { return age(now.Sub(t)) + " ago" }

	bot := part{Condition: health.Bot, Name: "Bot"}
	groupsOn := status.GroupsOn()
	if !status.Running {
		bot.Cause, bot.Remedy = "The bot isn't running, so nothing is heard or answered.", `Run "beckon start".`
	} else if groupsOn > 0 && groupsOn < len(status.Groups) {
		bot.Note = fmt.Sprintf("on in %d of %d groups", groupsOn, len(status.Groups))
	} else if !status.Started.IsZero() {
		bot.Note = "up " + age(now.Sub(status.Started))
	}

	link := part{Condition: health.Link, Name: "WhatsApp"}
	if status.Link.Enabled && !status.Link.Since.IsZero() {
		link.Note = "for " + age(now.Sub(status.Link.Since))
	}
	if !link.OK && (status.Link.Cause != "" || status.Link.Remedy != bot.Remedy) {
		link.Cause, link.Remedy = status.Link.Cause, status.Link.Remedy
	}

	phone := part{Condition: health.Phone, Name: "Phone feed"}
	if status.Phone.Enabled && !status.Phone.LastPost.IsZero() {
		phone.Note = "last post " + ago(status.Phone.LastPost)
	}
	if status.Running && status.Phone.Quiet {
		phone.Cause = "The phone has posted nothing for longer than phone.quiet_after."
		phone.Remedy = "Check that it is on this network, and that Tasker or MacroDroid still runs."
	}

	model := part{Condition: health.Model, Name: "Model"}
	if !status.Model.LastCall.IsZero() {
		model.Note = "last call " + ago(status.Model.LastCall)
	}
	if !model.OK {
		model.State, model.Cause, model.Remedy = "failing", status.Model.Cause, `Run "beckon doctor" to check the set-up.`
	}
	return []part{bot, link, phone, model}
}
