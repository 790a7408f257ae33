package e2e

import (
	"net/http"
	"strconv"
	"testing"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/modeltest"
	"beckon/internal/watest"
)

// These are ways in which other bots have failed their users.

func TestAProvidersOutageIsNotShownToTheGroup(t *testing.T) {
	t.Parallel()
	for _, status := range []int{http.StatusTooManyRequests, http.StatusInternalServerError} {
		t.Run(strconv.Itoa(status), func(t *testing.T) {
			r := dedicatedNumber(t).Start()
			r.Model.Always(modeltest.Reply{Status: status, Text: "zqxjvkw upstream trouble"})
			for _, member := range []*watest.Member{r.Dana, r.Omer} {
				reply := r.ReplyTo(member.Says(r.Group, "@claude hello")).Text
				contains(t, reply, "Sorry")
				lacks(t, reply, "zqxjvkw", strconv.Itoa(status))
			}
			contains(t, r.OwnerChat().Next().Text, "I couldn't answer")
			r.Model.Always(modeltest.Reply{Text: "OK"})
			r.ExpectSilence()
			equal(t, "warnings", len(r.OwnerChat().Posts()), 1)
		})
	}
}

func TestASealedEditReachesTheIndex(t *testing.T) {
	r := ownNumber(t).Start()
	r.Omer.Edits(r.Omer.Says(r.Group, "call the plumber"), "call the electrician", watest.EditSecret).WaitConfirmed()
	contains(t, r.Run("search", "--json", "electrician"), "call the electrician")
	equal(t, "hits for the old word", r.Run("search", "--json", "plumber"), "")
}

func TestARunningBotWithNoGroupListedNamesThemAll(t *testing.T) {
	in := newInstall(t)
	in.WhatsApp.NewGroup("Choir", watest.Members(in.WhatsApp.NewMember("Dana", "15550100002")))
	must(t, config.Init(in.Home, config.PresetAssistant, nil))
	in.Login()
	in.Spawn("start").Await("state=connected")
	logins := len(in.WhatsApp.Logins())
	entries := report[[]control.Entry](in, "groups", "--json")[0]
	equal(t, "the group is named", len(entries) == 1 && entries[0].Name == "Choir", true)
	equal(t, "logins", len(in.WhatsApp.Logins()), logins)
}

func TestMetaAIIsNeverAnswered(t *testing.T) {
	r := ownNumber(t).Start()
	metaAI := r.WhatsApp.NewMember("Meta AI", "13135550002")
	r.Owner.Says(metaAI.Direct(), "@claude zqxjvkw")
	metaAI.Says(metaAI.Direct(), "@claude zqxjvkw")
	r.ExpectSilence()
	equal(t, "posts", len(r.WhatsApp.Posts()), 1)
	lacks(t, r.Prompt(), "zqxjvkw")
}
