package e2e

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/storetest"
)

// healthCheck asks a process's /healthz.
type healthCheck struct {
	t       testing.TB
	address string
}

func healthOf(node *process) healthCheck {
	_, rest, _ := strings.Cut(node.Output(), "for=dashboard address=")
	return healthCheck{node.t, "http://" + strings.Fields(rest)[0] + "/healthz"}
}

func (h healthCheck) Get() control.Health {
	h.t.Helper()
	response, err := (&http.Client{Timeout: patience}).Get(h.address)
	must(h.t, err)
	defer response.Body.Close()
	var health control.Health
	must(h.t, json.NewDecoder(response.Body).Decode(&health))
	equal(h.t, "the status is 200", response.StatusCode == http.StatusOK, health.OK)
	return health
}

func (h healthCheck) AwaitOK() {
	h.t.Helper()
	eventually(h.t, "/healthz answers 200", func() bool { return h.Get().OK })
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.After(patience); !holds(); {
		select {
		case <-deadline:
			t.Fatal("it never came about that " + what)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// CountAlerts counts the runs of alert_command in the names of files, which a limit on their size allows.
func (in *install) CountAlerts() func() int {
	folder := in.t.TempDir()
	set(in, "alert_command", []string{"sh", "-c", `: > "$0/$$"`, folder})
	return func() int {
		runs, err := os.ReadDir(folder)
		must(in.t, err)
		return len(runs)
	}
}

func removeMatching(t testing.TB, pattern string) {
	paths, err := filepath.Glob(pattern)
	must(t, err)
	for _, path := range paths {
		must(t, os.RemoveAll(path))
	}
}

func TestFilesThatGoUnderTheBotComeBackWhole(t *testing.T) {
	t.Parallel()
	storetest.SQLiteOnly(t)
	for name, mishap := range map[string]func(r *room){
		"history deleted": func(r *room) { removeMatching(r.t, r.Home.Database()+"*") },
		"log deleted":     func(r *room) { removeMatching(r.t, r.Home.Database()+"-wal") },
		"keys deleted":    func(r *room) { removeMatching(r.t, r.Home.WhatsApp()+"*") },
		"logs deleted":    func(r *room) { removeMatching(r.t, filepath.Join(string(r.Home), "*.db-*")) },
		"history moved":   func(r *room) { must(r.t, os.Rename(r.Home.Database(), r.Home.Database()+".old")) },
		"folder deleted":  func(r *room) { removeMatching(r.t, string(r.Home)) },
	} {
		t.Run(name, func(t *testing.T) {
			r := ownNumberOnDisk(t)
			alerts := r.RecordAlerts()
			settings, err := os.ReadFile(r.Home.Settings())
			must(t, err)
			r.Start().Dana.Says(r.Group, "said before").WaitConfirmed()

			mishap(r)
			r.Omer.Says(r.Group, "said meanwhile").WaitConfirmed()
			r.Bot.Await("put it back")
			healthOf(r.Bot).AwaitOK()
			r.Dana.Says(r.Group, "said after").WaitConfirmed()
			must(t, os.WriteFile(r.Home.Settings(), settings, 0o600))
			contains(t, r.Refuses("start"), "another Beckon is running")
			contains(t, alerts(), "put it back whole")
			equal(t, "runs of alert_command", strings.Count(alerts(), "\n"), 1)

			r.Kill()
			question := r.Start().Dana.Says(r.Group, "@claude what was said?")
			r.ReplyTo(question)
			equal(t, "failures to decrypt", question.Retries(), 0)
			contains(t, r.Prompt(), "said before", "said meanwhile", "said after")
		})
	}
}

func TestADeletedHistoryIsSavedByAStopThatComesAtOnce(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := ownNumberOnDisk(t).Start()
	r.Dana.Says(r.Group, "said before").WaitConfirmed()
	removeMatching(t, r.Home.Database()+"*")
	r.Stop()
	contains(t, r.History(), "said before")
}

func TestThePhoneIsRefusedWhileTheFolderIsAway(t *testing.T) {
	storetest.SQLiteOnly(t)
	o := newObserver(t)
	alerts := o.RecordAlerts()
	o.Start()
	equal(t, "before", o.Notifies("Book club: Dana", "said before"), chat.Accepted)

	moved := string(o.Home) + ".moved"
	must(t, os.Rename(string(o.Home), moved))
	equal(t, "accepted meanwhile", o.Notifies("Book club: Dana", "said meanwhile") == chat.Accepted, false)
	equal(t, "storage", healthOf(o.Bot).Get().Storage, control.Condition{State: "missing"})
	o.Bot.Await("messages can't be stored")

	must(t, os.Rename(moved, string(o.Home)))
	healthOf(o.Bot).AwaitOK()
	equal(t, "after", o.Notifies("Book club: Dana", "said meanwhile"), chat.Accepted)
	o.Bot.Stop()
	contains(t, alerts(), "move the folder back")
	contains(t, o.History(), "said before", "said meanwhile")
}

func TestAFullDiskIsToldOnceAndHealsWithNoMessage(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := ownNumberOnDisk(t)
	alerts := r.CountAlerts()
	health := healthOf(r.Start().Bot)
	health.AwaitOK()

	free := r.FillDisk(0)
	equal(t, "storage", health.Get().Storage, control.Condition{State: "unwritable"})
	r.Bot.Await("messages can't be stored")
	free()
	health.AwaitOK()
	contains(t, r.OwnerChat().Next().Text, "couldn't store messages")

	// With a little room, a small write still fits after a message has failed.
	free = r.FillDisk(1 << 20)
	for i := range 100 {
		r.Dana.Says(r.Group, fmt.Sprint("message ", i))
	}
	r.Bot.Await("could not take a message")
	r.Bot.Await("reconnecting")
	equal(t, "storage", health.Get().Storage, control.Condition{State: "unwritable"})
	eventually(t, "the second outage is told", func() bool { return alerts() > 1 })
	free()
	r.WhatsApp.WaitAllConfirmed()
	health.AwaitOK()
	r.Stop()
	equal(t, "runs of alert_command", alerts(), 2)
}

func TestANodeOutlivesSilentConnectionsAndStopsDespiteThem(t *testing.T) {
	proxy := storetest.NewProxy(t, storetest.Postgres(t))
	r := clustered(t, proxy.URL).Start()
	health := healthOf(r.Bot)
	r.ReplyTo(r.Dana.Says(r.Group, "@claude before"))

	proxy.SilenceOpen()
	question := r.Dana.Says(r.Group, "@claude meanwhile")
	equal(t, "storage", health.Get().Storage, control.Condition{State: "stuck"})
	health.AwaitOK()
	r.ReplyTo(question)
	equal(t, "failures to decrypt", question.Retries(), 0)

	proxy.SilenceAll()
	r.Dana.Says(r.Group, "never confirmed")
	equal(t, "healthy", health.Get().OK, false)
	equal(t, "exit status", r.Bot.Stop(), 0)
}

func TestTheKillSwitchWorksOnANodeWithBrokenSettings(t *testing.T) {
	database := storetest.Postgres(t)
	r := clustered(t, database).Start()
	r.Env = slices.DeleteFunc(r.Env, func(entry string) bool { return strings.HasPrefix(entry, "BECKON_DATABASE=") })
	must(t, os.WriteFile(r.Home.Settings(), fmt.Appendf(nil, "database = %q\n[bot\n", database), 0o600))
	r.Run("off")
	r.Dana.Says(r.Group, "@claude hello")
	r.Decides(chat.SwitchedOff)
}

func TestASharedFolderIsLeftAsItIs(t *testing.T) {
	in := newInstall(t)
	shared := t.TempDir()
	must(t, os.WriteFile(filepath.Join(shared, "report.pdf"), nil, 0o600))
	must(t, os.Chmod(shared, fs.ModeSticky|0o777))
	for _, command := range []string{"status", "init", "start", "off", "doctor"} {
		contains(t, in.Refuses("--home", shared, command), "aren't Beckon's")
	}
	folder, err := os.Stat(shared)
	must(t, err)
	equal(t, "mode", folder.Mode(), fs.ModeDir|fs.ModeSticky|0o777)
	entries, err := os.ReadDir(shared)
	must(t, err)
	equal(t, "files", len(entries), 1)
}

func TestAlertCommandGetsNoSecret(t *testing.T) {
	r := ownNumberOnDisk(t)
	seen := filepath.Join(t.TempDir(), "environment")
	set(r.install, "alert_command", []string{"sh", "-c", `env > "$0"`, seen})
	r.Env = append(r.Env, "OPENAI_API_KEY="+apiKey, "PGSSLPASSWORD="+apiKey, "NTFY_TOPIC=alerts")
	r.Start().WhatsApp.Unlink()
	r.Bot.Wait()
	environment, err := os.ReadFile(seen)
	must(t, err)
	contains(t, string(environment), "NTFY_TOPIC=alerts")
	lacks(t, string(environment), apiKey)
}
