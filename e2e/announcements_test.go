package e2e

import (
	"testing"

	"go.mau.fi/whatsmeow/types"

	"beckon/internal/control"
	"beckon/internal/watest"
)

// neighbourhood is a bot in a community whose two groups aren't listed yet. Dana is the community's admin.
type neighbourhood struct {
	*room
	News, Runners *watest.Group
}

func newNeighbourhood(t *testing.T) neighbourhood {
	r := dedicatedNumber(t)
	news := r.WhatsApp.NewGroup("Neighbours", watest.Announcements(), watest.Admins(r.Dana), watest.Members(r.Omer))
	runners := r.WhatsApp.NewGroup("Runners", watest.InCommunityOf(news), watest.Members(r.Omer, r.Owner))
	return neighbourhood{r, news, runners}
}

func (n neighbourhood) entry(name string) control.Entry {
	n.t.Helper()
	for _, entry := range report[[]control.Entry](n.install, "groups", "--json")[0] {
		if entry.Name == name {
			return entry
		}
	}
	n.t.Fatalf("no group is called %q", name)
	return control.Entry{}
}

func TestASubGroupDrawsOnItsCommunitysAnnouncements(t *testing.T) {
	n := newNeighbourhood(t)
	n.Start()
	contains(t, n.Refuses("groups", "add", "Book club", "--read-announcements"), "it is in no community")
	contains(t, n.Run("groups", "add", "Runners"), "--read-announcements")
	equal(t, "the announcement group is listed", n.entry("Neighbours").Listed, false)
	contains(t, n.Run("groups", "add", "Runners", "--read-announcements"), "Runners now draws on")
	equal(t, "the runners' community", n.entry("Runners").Community, n.entry("Neighbours").Community)
	marks := []string{"community: Neighbours; announcement group)", "community: Neighbours; reads announcements)"}
	contains(t, n.Run("groups"), marks...)
	contains(t, n.CommandsDirectly("!groups"), marks...)

	announcement := n.Dana.Says(n.News, "The gate code is zebra4821")
	n.Omer.CommentsOn(announcement, "my own gate is broken").WaitConfirmed()
	n.ModelSays("It is zebra4821.")
	n.ReplyTo(n.Omer.Says(n.Runners, "@claude what is the gate code?"))
	contains(t, n.Prompt(), "<community_announcements>", "zebra4821")
	lacks(t, n.Prompt(), "broken")
	n.ReplyTo(n.Omer.Says(n.Group, "@claude what is the gate code?"))
	lacks(t, n.Prompt(), "zebra4821")

	n.Dana.Revokes(announcement).WaitConfirmed()
	n.Bot.Await(`scrubbed`)
	equal(t, "files with the code", n.FilesHolding("zebra4821"), "")

	n.Dana.Says(n.News, "The new code is otter7755").WaitConfirmed()
	n.ModelSays("Try otter7755.", "It is otter7755.")
	contains(t, n.Run("ask", "--group", "Runners", "the code?"), "otter7755")
	contains(t, n.Prompt(), "The new code is")
	n.ReplyTo(n.Omer.Says(n.Runners, "@claude and now?"))
	n.Runners.UnlinkFrom(n.News, types.GroupLinkChangeTypeParent).WaitConfirmed()
	n.ReplyTo(n.Omer.Says(n.Runners, "@claude say that again"))
	lacks(t, n.Prompt(), "otter7755")
	contains(t, n.Spawn("doctor").Await(`(read_announcements has no effect.*)\n`), `"Runners", since it is in no community`)
}

func TestAddingASubGroupOffersItsAnnouncements(t *testing.T) {
	n := newNeighbourhood(t)
	n.Start()
	n.Owner.Says(n.Runners, "!allow")
	contains(t, n.OwnerChat().Next().Text, "groups add "+n.Runners.JID().String()+" --read-announcements")

	for _, answer := range []string{"no", "yes"} {
		n.Run("groups", "remove", "Runners")
		terminal := spawnOnTerminal(t, n.command("groups", "add", "Runners"))
		terminal.Answer(`will then hear that group too.*\[no\]: `, answer)
		equal(t, "exit status", terminal.Wait(), 0)
		equal(t, "it reads announcements", n.entry("Runners").ReadsAnnouncements, answer == "yes")
		equal(t, "the announcement group is listed", n.entry("Neighbours").Listed, answer == "yes")
	}
	n.Run("groups", "add", "Runners", "--no-read-announcements")
	equal(t, "it reads announcements", n.entry("Runners").ReadsAnnouncements, false)
}
