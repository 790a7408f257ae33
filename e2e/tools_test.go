package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/config"
	"beckon/internal/modeltest"
	"beckon/internal/watest"
)

// use is a use of one of Beckon's tools, under the name that the request gave it.
func use(request modeltest.Request, tool, arguments string) modeltest.ToolCall {
	if i := slices.IndexFunc(request.Tools, func(name string) bool { return strings.HasSuffix(name, tool) }); i >= 0 {
		tool = request.Tools[i]
	}
	return modeltest.ToolCall{Name: tool, Input: arguments}
}

func uses(calls ...modeltest.ToolCall) modeltest.Reply { return modeltest.Reply{Calls: calls} }

// onEveryBackend runs a scenario on both APIs, and through the real claude program.
func onEveryBackend(t *testing.T, scenario func(t *testing.T, r *room)) {
	for _, backend := range []config.Backend{config.BackendClaudeCLI, config.BackendAnthropic, config.BackendOpenAI} {
		t.Run(string(backend), func(t *testing.T) {
			r := ownNumber(t)
			r.useBackend(backend)
			if backend == config.BackendClaudeCLI {
				set(r.install, "model.command", modeltest.Claude(t))
			}
			scenario(t, r)
		})
	}
}

func TestTheModelSearchesOpensAndActsOnEveryBackEnd(t *testing.T) {
	t.Parallel()
	onEveryBackend(t, func(t *testing.T, r *room) {
		set(r.install, "bot.context_messages", 0)
		set(r.install, "bot.recall_tokens", 0)
		due := time.Now().UTC().AddDate(0, 0, 2)
		idOfPicture := regexp.MustCompile(`"id":(\d+),[^\n]*"sent":"image"`)
		r.Model.Default(func(request modeltest.Request) modeltest.Reply {
			switch len(request.ToolResults) {
			case 0:
				return uses(use(request, "search_history", `{"queries": ["reserved"], "sender": "Omer"}`))
			case 1:
				return uses(use(request, "open_attachment", `{"message": `+idOfPicture.FindStringSubmatch(request.ResultText())[1]+`}`))
			case 2:
				return uses(
					use(request, "post_poll", `{"question": "Who drives?", "options": ["Dana", "Omer"]}`),
					use(request, "set_reminder", `{"text": "show voucher ZQ7741", "at": "`+due.Format("2006-01-02")+`T19:00", "for": "Omer"}`))
			}
			return modeltest.Reply{Text: "At the Blue Parrot, said Omer."}
		})
		r.Start()
		source := r.Omer.Says(r.Group, "reserved the Blue Parrot, voucher ZQ7741")
		r.Omer.Send(r.Group, r.WhatsApp.NewImage(photo(t, 8), "").Message)
		question := r.Dana.Says(r.Group, "@claude where did we end up booking? ask who drives, and ping him before")

		equal(t, "the answer", r.ReplyTo(question).Text, "🤖 At the Blue Parrot, said Omer.")
		equal(t, "the poll", r.Group.Next().Message.GetPollCreationMessage().GetName(), "Who drives?")
		contains(t, r.ReplyTo(question).Text, "Reminder set", due.Format("Monday 2 January 2006")+" at 19:00", "Omer", "ZQ7741")
		requests := r.Model.Requests()
		equal(t, "requests", len(requests), 4)
		equal(t, "the first request has the voucher", strings.Contains(requests[0].User, "ZQ7741"), false)
		equal(t, "the model got the picture", bytes.Equal(requests[3].Attachments[0].Data, photo(t, 8)), true)
		contains(t, r.Run("why"), "search_history", "reserved", "open_attachment", "set_reminder")

		r.Omer.Revokes(source)
		contains(t, r.Group.Next().Text, "#1")
		equal(t, "reminders", len(r.Reminders()), 0)
		r.Stop()
		equal(t, "files that hold the voucher", r.FilesHolding("ZQ7741"), "")
	})
}

func TestAModelThatNeverStopsIsAskedAgainWithoutTools(t *testing.T) {
	t.Parallel()
	onEveryBackend(t, func(t *testing.T, r *room) {
		at := time.Now().UTC().AddDate(0, 0, 2).Format("2006-01-02T15:04")
		r.Model.Default(func(request modeltest.Request) modeltest.Reply {
			if !strings.Contains(request.System, "Your tools") {
				return modeltest.Reply{Text: "Hello."}
			}
			return uses(use(request, "set_reminder", fmt.Sprintf(`{"text": "task %d", "at": %q}`, len(request.ToolResults), at)))
		})
		equal(t, "the answer", r.Start().ReplyTo(r.Dana.Says(r.Group, "@claude hello")).Text, "🤖 Hello.")
		equal(t, "reminders", len(r.Reminders()), 0)
	})
}

func TestAServerThatRefusesToolsStillAnswers(t *testing.T) {
	r := ownNumber(t)
	r.useBackend(config.BackendOpenAI)
	r.Model.Default(func(request modeltest.Request) modeltest.Reply {
		if len(request.Tools) > 0 {
			return modeltest.Reply{Status: http.StatusBadRequest, Text: "tiny does not support tools"}
		}
		return modeltest.Reply{Text: "Hello."}
	})
	r.Start()
	for _, wantRequests := range []int{2, 3} {
		equal(t, "the answer", r.ReplyTo(r.Dana.Says(r.Group, "@claude hello")).Text, "🤖 Hello.")
		equal(t, "requests", len(r.Model.Requests()), wantRequests)
	}
}

func TestACorrectionWithinTheCooldownChangesTheReminder(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "bot.cooldown", "1h")
	day := time.Now().UTC().AddDate(0, 0, 3)
	r.Model.Default(func(request modeltest.Request) modeltest.Reply {
		if len(request.ToolResults) > 0 {
			return modeltest.Reply{Text: "DONE"}
		}
		return uses(use(request, "change_reminder", `{"id": 1, "at": "`+day.Format("2006-01-02")+`T21:00"}`))
	})
	confirmation := r.Start().ReplyTo(r.Dana.Says(r.Group, "@claude remind me in 3 days at 8pm to bake"))
	equal(t, "requests for a plain reminder", len(r.Model.Requests()), 0)
	contains(t, r.ReplyTo(r.Dana.RepliesTo(confirmation, "oops, 9pm")).Text, "Reminder changed. #1", "21:00: bake")
	equal(t, "reminders", len(r.Reminders()), 1)
}

func TestAKillInMidLoopLeavesEachEffectOnce(t *testing.T) {
	r := ownNumber(t)
	at := time.Now().UTC().AddDate(0, 0, 2).Format("2006-01-02T15:04")
	killed := make(chan struct{})
	r.Model.Default(func(request modeltest.Request) modeltest.Reply {
		if len(request.ToolResults) > 0 {
			return modeltest.Reply{Text: "DONE", Hold: killed}
		}
		return uses(use(request, "set_reminder", `{"text": "bake", "at": "`+at+`"}`))
	})
	question := r.Start().Dana.Says(r.Group, "@claude ping me about the cake")
	r.Model.Next()
	equal(t, "results in the second request", len(r.Model.Next().ToolResults), 1)
	r.Kill()
	close(killed)
	equal(t, "reminders after the kill", len(r.Reminders()), 0)

	contains(t, r.Start().ReplyTo(question).Text, "Reminder set. #1")
	equal(t, "reminders", len(r.Reminders()), 1)
}

func TestTypingShowsThroughTheWholeLoop(t *testing.T) {
	r := ownNumber(t)
	release := make(chan struct{})
	r.Model.Default(func(request modeltest.Request) modeltest.Reply {
		if len(request.ToolResults) == 2 {
			return modeltest.Reply{Text: "Nothing.", Hold: release}
		}
		return uses(use(request, "search_history", `{"queries": ["cake"]}`))
	})
	question := r.Start().Dana.Says(r.Group, "@claude any cake?")
	r.WhatsApp.WaitSignal(watest.SignalComposing)
	for range 3 {
		r.Model.Next()
	}
	hasPaused := slices.ContainsFunc(r.WhatsApp.Signals(), func(s watest.Signal) bool { return s.Kind == watest.SignalPaused })
	equal(t, "typing paused before the last request was answered", hasPaused, false)
	close(release)
	r.ReplyTo(question)
	r.WhatsApp.WaitSignal(watest.SignalPaused)
}
