package e2e

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"beckon/internal/control"
)

func (in *install) groupStats(args ...string) []control.Stats {
	type stats struct{ Groups []control.Stats }
	return report[stats](in, append([]string{"stats", "--json"}, args...)...)[0].Groups
}

func TestThePageTellsThatBeckonIsNotReachable(t *testing.T) {
	r := ownNumber(t).Start()
	_, site, _ := r.DashboardLink()
	b := r.OpenDashboard()
	b.Shows("#health", "running")
	r.Stop()
	b.Shows("#health", "not reachable since")
	contains(t, b.Eval("health.innerText"), "beckon start")
	lacks(t, b.Eval("health.innerText"), "running", "connected")
	b.Screenshot("unreachable")

	r.Env = append(r.Env, "BECKON_DASHBOARD_LISTEN="+strings.TrimPrefix(site, "http://"))
	r.Start()
	b.Shows("#health", "running")
	lacks(t, b.Eval("document.body.innerText"), "not reachable", "doesn't answer")
}

func TestThePageTellsOfBrokenSettings(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "dashboard.refresh", "1s")
	r.Start()
	_, site, _ := r.DashboardLink()
	b := r.OpenDashboard()
	good, err := os.ReadFile(r.Home.Settings())
	must(t, err)
	must(t, os.WriteFile(r.Home.Settings(), append([]byte("timezoen = 1\n"), good...), 0o600))
	b.Shows("#health", "timezoen")
	contains(t, b.Eval("health.innerText"), "last good settings")
	contains(t, visit(t, site+"/metrics", http.StatusOK), "beckon_settings_broken 1")
	b.Screenshot("broken-settings")

	must(t, os.WriteFile(r.Home.Settings(), good, 0o600))
	b.Until("!health.innerText.includes('last good settings')")
}

func TestAnAnswerThatWasNotSentIsNotCounted(t *testing.T) {
	r := ownNumber(t).Start()
	r.ReplyTo(r.Dana.Says(r.Group, "@claude one"))
	r.Model.Next()
	release := r.HoldModel("too late")
	r.Omer.Says(r.Group, "@claude two")
	r.Model.Next()
	r.Run("off")
	release()
	r.Bot.Await(`not sent.*reason=off`)

	link, site, _ := r.DashboardLink()
	stats := r.groupStats()[0]
	equal(t, "answers and askers", [2]int{stats.Answers, len(stats.TopAskers)}, [2]int{1, 1})
	contains(t, visit(t, link, http.StatusOK), "<dt>Answers</dt><dd>1</dd>")
	contains(t, visit(t, site+"/metrics", http.StatusOK),
		`beckon_group_answers_today{group="1"} 1`, `beckon_group_cap_used{group="1",period="hour"} 2`)
}

func TestStatsShowAnImportedGroup(t *testing.T) {
	in := newInstall(t)
	export := in.Export("14/03/2023, 09:01 - Eve: the plumber is Moshe", "14/03/2023, 09:02 - Ben: thanks")
	in.Run("import", export, "--group", "Neighbours")
	contains(t, in.Run("stats"), "Neighbours")
	stats := in.groupStats("--group", "neighbours")[0]
	equal(t, "messages and members", [2]int{stats.Messages, stats.Members}, [2]int{2, 2})
	contains(t, in.Refuses("stats", "--group", "Nowhere"), "Neighbours")
}
