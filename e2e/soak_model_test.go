package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"beckon/internal/modeltest"
)

func reminderText(tag string) string { return "bring " + tag }
func noteText(tag string) string     { return "it is " + tag }

// pollQuestion lacks the mark of erased words, since a poll outlasts the deletion of its request.
func pollQuestion(tag string) string { return "poll" + strings.TrimPrefix(tag, erasedMark) }

// soakModel is a model that sometimes fails or stalls, and uses tools where a question asks for that.
func soakModel(seed uint64, size soakSize) func(modeltest.Request) modeltest.Reply {
	task := regexp.MustCompile(`<question>\n.*(sort out|bear in mind that it is) ([a-z]+\d+x)`)
	var calls atomic.Uint64
	return func(request modeltest.Request) modeltest.Reply {
		call := calls.Add(1)
		switch luck := rand.New(rand.NewPCG(seed, call)).IntN(1000); {
		case luck < size.failures:
			return modeltest.Reply{Status: http.StatusInternalServerError, Text: "overloaded"}
		case luck < size.failures+size.stalls:
			return modeltest.Reply{Stall: modeltest.MidStream}
		}
		match := task.FindStringSubmatch(request.User)
		if match == nil || len(request.Tools) == 0 {
			// No two are alike, so a question that is answered twice shows.
			return modeltest.Reply{Text: fmt.Sprintf("Answer %d.", call)}
		}
		if match[1] == "sort out" {
			return actingReply(request, match[2])
		}
		return teachingReply(request, match[2])
	}
}

// actingReply is the model's next step for a question that it acts on: a search, a reminder, and then a poll.
func actingReply(request modeltest.Request, tag string) modeltest.Reply {
	at := time.Now().AddDate(0, 0, 3).Format("2006-01-02T15:04")
	switch len(request.ToolResults) {
	case 0:
		return uses(
			use(request, "search_history", `{"queries": ["talk"]}`),
			use(request, "set_reminder", fmt.Sprintf(`{"text": %q, "at": %q}`, reminderText(tag), at)))
	case 2:
		// A poll that shared an option with an earlier one could be erased with it.
		poll := fmt.Sprintf(`{"question": "%[1]s", "options": ["tea%[1]s", "soup%[1]s"]}`, pollQuestion(tag))
		return uses(use(request, "post_poll", poll))
	}
	return modeltest.Reply{Text: "DONE"}
}

// teachingReply is the model's next step for a question that teaches it a note.
func teachingReply(request modeltest.Request, tag string) modeltest.Reply {
	if len(request.ToolResults) > 0 {
		return modeltest.Reply{Text: "DONE"}
	}
	return uses(use(request, "save_note", fmt.Sprintf(`{"title": %q, "text": %q}`, tag, noteText(tag))))
}
