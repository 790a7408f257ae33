package e2e

import (
	"testing"
	"time"

	"beckon/internal/config"
	"beckon/internal/watest"
)

// removeWithAnOldMessage removes a group that keeps its messages for ever and has one from a year ago. It then
// sets a retention for all groups that would erase that message.
func (in *install) removeWithAnOldMessage(name string) {
	old := exported(time.Now().AddDate(-1, 0, 0), "Dana", "the plumber is Yossi")
	in.Run("import", in.Export(old), "--group", name, "--date-order", "dmy")
	in.Run("groups", "remove", name)
	set(in, "bot.retention", "30d")
}

func (in *install) retentionOf(name string) time.Duration {
	live, err := config.NewLive(in.Home, nil, nil)
	must(in.t, err)
	group, err := live.Current().FindGroup(name)
	must(in.t, err)
	return group.Bot.Retention
}

func TestAGroupThatIsAddedAgainLosesNoMessage(t *testing.T) {
	t.Parallel()
	const kept = "It keeps the retention that it had"
	t.Run("on the command line", func(t *testing.T) {
		r := ownNumber(t)
		r.removeWithAnOldMessage("Book club")
		contains(t, r.Run("groups", "add", "Book club"), kept)
		equal(t, "retention", r.retentionOf("Book club"), 0)
		r.Start().ReplyTo(r.Dana.Says(r.Group, "@claude who is the plumber?"))
		contains(t, r.Prompt(), "Yossi")
	})
	t.Run("in the chat", func(t *testing.T) {
		r := dedicatedNumber(t)
		r.removeWithAnOldMessage("Book club")
		r.Start().Owner.Says(r.Group, "!allow")
		contains(t, r.OwnerChat().Next().Text, kept)
		equal(t, "retention", r.retentionOf("Book club"), 0)
	})
	t.Run("by its name alone", func(t *testing.T) {
		in := newInstall(t)
		set(in, "whatsapp.enabled", false)
		set(in, "phone.enabled", true)
		in.Run("groups", "add", "Family")
		in.removeWithAnOldMessage("Family")
		contains(t, in.Run("groups", "add", "Family"), kept)
		equal(t, "retention", in.retentionOf("Family"), 0)
	})
}

func TestAnAdoptedImportGetsTheRetentionForAllGroups(t *testing.T) {
	r := ownNumber(t)
	r.WhatsApp.NewGroup("Choir", watest.Members(r.Dana))
	old := exported(time.Now().AddDate(-1, 0, 0), "Dana", "we sing on Monday")
	r.Run("import", r.Export(old), "--group", "Choir", "--date-order", "dmy")
	set(r.install, "bot.retention", "30d")
	contains(t, r.Run("groups", "add", "Choir"), "can ask about what was imported")
	equal(t, "retention", r.retentionOf("Choir"), 30*24*time.Hour)
}
