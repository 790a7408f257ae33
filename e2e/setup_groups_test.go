package e2e

import (
	"os"
	"testing"

	"beckon/internal/watest"
)

func TestTheWizardTakesSeveralGroupsAndChecksTheOwnersNumber(t *testing.T) {
	in := newInstall(t)
	bea := in.WhatsApp.NewMember("Bea", "447700900100")
	in.WhatsApp.NewGroup("Allotments", watest.Members(bea), watest.VisibleNumbers())
	in.WhatsApp.NewGroup("Bees, wasps", watest.Members(bea))
	in.WhatsApp.NewGroup("Choir", watest.Members(bea))
	in.Run("init", "--preset", "community")
	in.Login()

	terminal := in.StartWithoutSpeechPrograms()
	terminal.Answer(`name or number: `, "1, chess")
	terminal.Await(`no group called "chess"`)
	terminal.Answer(`name or number: `, "1, choir, 1")
	terminal.Await(`(?s)now hears Allotments.*now hears Choir`)
	terminal.Answer(`country code: `, "+7700900100")
	terminal.Answer(`Are you \+447700900100.*: `, "no")
	terminal.Answer(`Use \+7700900100 anyway\? .*: `, "")
	terminal.Await(`country code: `)
	terminal.Kill()
	in.WhatsApp.WaitOffline()

	terminal = in.StartWithoutSpeechPrograms()
	terminal.Answer(`country code: `, "07700 900100")
	terminal.Answer(`Are you \+447700900100.*: `, "yes")
	terminal.Await(`answers come from`)
	settings, err := os.ReadFile(in.Home.Settings())
	must(t, err)
	contains(t, string(settings), `owners = ["+447700900100"]`, `"Allotments"`, `"Choir"`)
	lacks(t, string(settings), "Bees")
}

func TestTheOwnerPicksThemselvesInTheWizard(t *testing.T) {
	in := newInstall(t)
	ann, bea := in.WhatsApp.NewMember("Ann", "447700900099"), in.WhatsApp.NewMember("Bea", "447700900100")
	in.WhatsApp.NewGroup("Allotments", watest.Members(ann, bea), watest.VisibleNumbers())
	in.Run("init", "--preset", "community")
	in.Login()

	terminal := in.StartWithoutSpeechPrograms()
	terminal.Answer(`name or number: `, "1")
	terminal.Answer(`(?s)2\. \+447700900100.*country code: `, "+1")
	terminal.Answer(`country code: `, "3")
	terminal.Answer(`country code: `, "2")
	terminal.Await(`The owner is \+447700900100`)
}
