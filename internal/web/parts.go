package web

import (
	"fmt"
	"strings"
	"time"

	"beckon/internal/control"
	"beckon/internal/setup"
)

// part is how the bot, the link, the phone or the model stands, in words for the owner.
type part struct {
	control.Condition
	Name, Note string
	// Cause and Remedy are empty while all is well.
	Cause, Remedy string
	// SetupPath is the page of the set-up that mends the part, if one does.
	SetupPath string
	// StopsSetup means that the set-up can't save anything either while the part is unwell.
	StopsSetup bool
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
		StopsSetup: true,
		Remedy:     "Beckon keeps the last good settings until you mend the file, and can't start again before that.",
	}
}

func failingStoragePart(state control.Condition, cause error) part {
	return part{
		Condition: state, Name: "Storage", Cause: "Messages can't be stored: " + cause.Error() + ".",
		StopsSetup: true,
		Remedy:     `Check the disk and the database. "beckon doctor" may tell more.`,
	}
}

func statusParts(status control.Status, now time.Time) []part {
	return []part{botPart(status, now), linkPart(status, now), phonePart(status, now), modelPart(status, now)}
}

const startRemedy = `Run "beckon start".`

func botPart(status control.Status, now time.Time) part {
	bot := part{Condition: status.Health().Bot, Name: "Bot"}
	groupsOn := status.GroupsOn()
	switch {
	case !status.Running:
		bot.Cause = "The bot isn't running, so nothing is heard or answered."
		bot.Remedy = startRemedy
		if status.Link.Enabled && !setup.IsLinked(status.Link.State) {
			// "beckon start" would refuse, and the link's own part says what to do.
			bot.Remedy = ""
		}
	case status.SettingUp:
		bot.Cause = "The set-up isn't finished, so nobody is answered yet."
		bot.Remedy = `Go on with it where you left it. "beckon setup" prints a new link to it.`
		bot.SetupPath = setupSection().Path
	case groupsOn > 0 && groupsOn < len(status.Groups):
		bot.Note = fmt.Sprintf("on in %d of %d groups", groupsOn, len(status.Groups))
	case !status.Started.IsZero():
		bot.Note = "up " + formatAge(now.Sub(status.Started))
	}
	return bot
}

func linkPart(status control.Status, now time.Time) part {
	link := part{Condition: status.Health().Link, Name: "WhatsApp"}
	if status.Link.Enabled && !status.Link.Since.IsZero() {
		link.Note = "for " + formatAge(now.Sub(status.Link.Since))
	}
	repeatsBotPart := !status.Running && status.Link.Cause == "" && status.Link.Remedy == startRemedy
	if !link.OK && !repeatsBotPart {
		link.Cause = status.Link.Cause
		link.Remedy = status.Link.Remedy
	}
	if !link.OK && !setup.IsLinked(status.Link.State) {
		link.Remedy += ` To do that in a browser, run "beckon setup".`
		link.SetupPath = stepPath(setup.StepLink)
	}
	return link
}

func phonePart(status control.Status, now time.Time) part {
	phone := part{Condition: status.Health().Phone, Name: "Phone feed"}
	if status.Phone.Enabled && !status.Phone.LastPost.IsZero() {
		phone.Note = "last post " + formatAge(now.Sub(status.Phone.LastPost)) + " ago"
	}
	if status.Running && status.Phone.Quiet {
		phone.Cause = "The phone has posted nothing for longer than phone.quiet_after."
		phone.Remedy = "Check that it is on this network, and that Tasker or MacroDroid still runs."
	}
	return phone
}

func modelPart(status control.Status, now time.Time) part {
	model := part{Condition: status.Health().Model, Name: "Model"}
	if !status.Model.LastCall.IsZero() {
		model.Note = "last call " + formatAge(now.Sub(status.Model.LastCall)) + " ago"
	}
	if !model.OK {
		model.State = "failing"
		model.Cause = status.Model.Cause
		model.Remedy = `Run "beckon doctor" to check the set-up.`
	}
	return model
}
