package e2e

import (
	"net"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/creack/pty"

	"beckon/internal/chat"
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

func TestAFirstStartOffersTheBrowser(t *testing.T) {
	in := newInstall(t)
	terminal := spawnOnTerminal(t, in.command("start"))
	terminal.Answer(`\[browser\]: `, "")
	terminal.Await(setupLinkPattern)
	contains(t, in.Run("status"), "answering nobody")
	equal(t, "exit status", terminal.signal(os.Interrupt), 0)
	terminal.Await(`what you did is saved`)
	contains(t, in.Run("status"), "not running")
}

func TestAShortTerminalOffersAPhoneCode(t *testing.T) {
	in := newInstall(t)
	terminal := spawnInWindow(t, in.command("login"), pty.Winsize{Rows: 24, Cols: 80})
	terminal.Answer(`(?s)beckon setup.*Number \[1\]: `, "")
	terminal.Answer(`country code: `, "+"+watest.AccountNumber)
	in.WhatsApp.EnterCode(terminal.Await(`and enter:\r\n(\S+)\r`))
	terminal.Await(`Linked \+`)
}

func TestSetupSaysWhatIsInItsWay(t *testing.T) {
	in := newInstall(t)
	in.Run("init")
	dashboard := in.Spawn("dashboard")
	dashboard.Await(`Serving`)
	contains(t, in.Refuses("setup"), `"beckon dashboard"`, "stop it")
	dashboard.Stop()

	set(in, "dashboard.enabled", false)
	setup, _ := in.StartSetup()
	setup.Stop()

	taken, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer taken.Close()
	in.Env = append(in.Env, "BECKON_DASHBOARD_LISTEN="+taken.Addr().String())
	contains(t, in.Refuses("setup"), "free the port", "BECKON_DASHBOARD_LISTEN=")

	must(t, os.WriteFile(in.Home.Settings(), []byte("[bot]\nnaem = 1\n"), 0o600))
	contains(t, in.Refuses("setup"), "line 2", "naem")
}

func TestSetupWaitsToLinkAgainIfThePhoneLoggedItOutMeanwhile(t *testing.T) {
	r := unlisted(t)
	r.List(r.Group)
	r.Login()
	r.WhatsApp.Unlink()
	// The logout comes to light only after the set-up has had time to find all its steps done.
	r.WhatsApp.RefuseUpgrades(slices.Repeat([]int{http.StatusServiceUnavailable}, 3)...)
	setup, _ := r.StartSetup()
	setup.Await(`WhatsApp unlinked this device`)
	status := r.Status()
	equal(t, "the link", status.Link.State, chat.LinkLoggedOut)
	equal(t, "waiting for the set-up", status.SettingUp, true)
	lacks(t, setup.Output(), "the bot is running")
}

func TestSetupServesItsPagesBesideABotWithoutADashboard(t *testing.T) {
	r := unlisted(t)
	r.List(r.Group)
	r.Login()
	set(r.install, "dashboard.enabled", false)
	r.Start()
	setup, link := r.StartSetup()
	setup.Await(`leave this running`)
	response, err := http.Get(strings.Split(link, "/setup")[0] + "/healthz")
	must(t, err)
	defer response.Body.Close()
	equal(t, "health", response.StatusCode, http.StatusOK)
}
