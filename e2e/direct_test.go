package e2e

import (
	"net/http"
	"testing"
	"time"

	"beckon/internal/watest"
)

func TestAnOwnerAsksInTheirDirectChat(t *testing.T) {
	t.Parallel()
	for name, open := range map[string]func(testing.TB, ...watest.GroupOption) *room{
		"own": ownNumber, "dedicated": dedicatedNumber,
	} {
		t.Run(name, func(t *testing.T) {
			r := open(t)
			family := r.WhatsApp.NewGroup("Family", watest.Members(r.Dana))
			r.List(family)
			set(r.install, "bot.mode", "observe")
			r.Start()
			call := ""
			if name == "own" {
				call = "@claude "
				r.Owner.Says(r.OwnerChat(), "zqxjvkwnote to self")
			}
			said := r.Dana.Says(family, "the zqxjvkwgate code is 7731")
			r.Omer.Says(r.Omer.Direct(), "@claude Family: zqxjvkwstranger?")

			question := r.Owner.Says(r.OwnerChat(), call+"what is the code, for my zqxjvkwsurprise?")
			contains(t, r.ReplyTo(question).Text, "Which group", "Book club", "Family")
			r.ModelSays("Dana said that the zqxjvkwgate code is 7731.", "Since today.")
			r.Owner.Says(r.OwnerChat(), "family")
			contains(t, r.ReplyTo(question).Text, "[Family]", "7731")
			contains(t, r.ReplyTo(r.Owner.Says(r.OwnerChat(), call+"since when?")).Text, "[Family] Since today.")
			contains(t, r.Prompt(), "zqxjvkwsurprise", "Dana said that")

			equal(t, "groups", len(r.Status().Groups), 2)
			for _, command := range [][]string{
				{"groups"}, {"status"}, {"stats"}, {"why", "--group", "Family"},
				{"export", "--group", "Family"}, {"search", "--group", "Family", "code"},
			} {
				lacks(t, r.Run(command...), "zqxjvkwsurprise", "Dana said that", "s.whatsapp.net")
			}

			r.Dana.Revokes(said)
			r.Owner.Revokes(question)
			r.CommandsDirectly("!status")
			r.AwaitScrubbed()
			r.Stop()
			equal(t, "files with the texts", r.FilesHolding("zqxjvkw"), "")
			equal(t, "posts", len(r.WhatsApp.Posts()), len(r.OwnerChat().Posts()))
		})
	}
}

func TestADirectQuestionIsAnsweredOnceAfterACrash(t *testing.T) {
	r := dedicatedNumber(t).Start()
	defer r.HoldModel("lost")()
	question := r.Owner.Says(r.OwnerChat(), "what is new?")
	r.Model.Next()
	r.Kill()

	r.ModelSays("Nothing much.")
	r.Start()
	contains(t, r.ReplyTo(question).Text, "Nothing much.")
	question.Resend()
	contains(t, r.CommandsDirectly("!status"), "Book club")
	equal(t, "posts", len(r.OwnerChat().Posts()), 2)
}

func TestTheDirectChatIsInNoReportOfTheGroups(t *testing.T) {
	r := dedicatedNumber(t).Start()
	r.Dana.Says(r.Group, "the party is on Friday").WaitConfirmed()
	r.ModelSays("The zqxjvkwparty is on Friday.", "They planned a party.")
	r.ReplyTo(r.Owner.Says(r.OwnerChat(), "when is the party for my zqxjvkwsurprise?"))
	r.Model.Next()
	r.CommandsDirectly("!status")

	r.Run("digest", "--since", time.Now().Add(-48*time.Hour).Format(time.DateOnly))
	link, site, _ := r.DashboardLink()
	server := startMCP(t, r.install)
	for wanted, report := range map[string]string{
		"Dana":        r.Model.Next().User,
		"Book club":   server.call("list_groups", `{}`),
		"on Friday":   server.call("search_memory", `{"query":"party"}`),
		"the party":   server.call("recent_messages", `{}`),
		"Model":       visit(t, link, http.StatusOK),
		"party is":    visit(t, link+"&q=party", http.StatusOK),
		`{group="1"}`: visit(t, site+"/metrics", http.StatusOK),
	} {
		contains(t, report, wanted)
		lacks(t, report, "zqxjvkw", "s.whatsapp.net", `{group="2"}`)
	}
}
