package e2e

import (
	"regexp"
	"strings"
	"testing"

	"beckon/internal/modeltest"
	"beckon/internal/watest"
)

// setupLinkPattern finds the link that "beckon setup" prints.
const setupLinkPattern = `(http://\S+/setup#\S+)\s`

// StartSetup runs "beckon setup", and returns the link that it prints. The process prints "the bot is running" once
// the required steps are done.
func (in *install) StartSetup() (setup *process, link string) {
	in.t.Helper()
	setup = in.Spawn("setup")
	return setup, setup.Await(setupLinkPattern)
}

func TestSetupGoesOnAsStartWhenNothingIsMissing(t *testing.T) {
	in := newInstall(t)
	dana := in.WhatsApp.NewMember("Dana", "15550100002")
	club := in.WhatsApp.NewGroup("Club", watest.Members(dana))
	in.Run("init")
	in.Login()
	in.Run("groups", "add", "Club")
	setup, link := in.StartSetup()
	setup.Await(`the bot is running`)
	in.Model.Script(modeltest.Reply{Text: "At eight."})
	dana.Says(club, "@claude when?")
	contains(t, club.Next().Text, "At eight.")

	second := regexp.MustCompile(setupLinkPattern).FindStringSubmatch(in.Run("setup"))[1]
	page, secret, _ := strings.Cut(link, "#")
	contains(t, second, page)
	lacks(t, second, secret)
	equal(t, "exit status", setup.Stop(), 0)
}
