package e2e

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"
	"time"

	wastore "go.mau.fi/whatsmeow/store"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/store"
	"beckon/internal/storetest"
	"beckon/internal/watest"
)

// RecordAlerts sets an alert_command, and returns a way to read what it was given.
func (in *install) RecordAlerts() func() string {
	path := filepath.Join(in.t.TempDir(), "alerts")
	set(in, "alert_command", []string{"tee", "-a", path})
	return func() string {
		alerts, err := os.ReadFile(path)
		must(in.t, err)
		return string(alerts)
	}
}

// Change writes to the database, for what would otherwise take days to come about.
func (in *install) Change(change func(*store.Tx) error) {
	db, err := store.Open(in.t.Context(), cmp.Or(in.Database, in.Home.Database()), time.Now)
	must(in.t, err)
	defer db.Close()
	must(in.t, db.Write(in.t.Context(), change))
}

func TestALostLinkAlertsExplainsAndExitsCleanly(t *testing.T) {
	t.Parallel()
	for state, c := range map[chat.LinkState]struct {
		lose   func(*watest.Server)
		remedy string
	}{
		chat.LinkLoggedOut: {(*watest.Server).Unlink, `"beckon login"`},
		chat.LinkReplaced:  {(*watest.Server).Replace, "copy of this data folder"},
		chat.LinkBanned: {func(s *watest.Server) {
			s.RefuseLogins(watest.Failure{Code: 402, Expire: time.Hour})
			s.Drop()
		}, "wait for the ban"},
	} {
		t.Run(string(state), func(t *testing.T) {
			if state == chat.LinkReplaced {
				storetest.SQLiteOnly(t)
			}
			r := ownNumber(t)
			alerts := r.RecordAlerts()
			r.Start()
			c.lose(r.WhatsApp)
			equal(t, "exit status", r.Bot.Wait(), 0)
			equal(t, "state", r.Status().Link.State, state)
			for _, told := range []string{r.Bot.Output(), alerts(), r.Run("status")} {
				contains(t, told, c.remedy)
			}
		})
	}
}

func TestLinkingAgainKeepsTheHistory(t *testing.T) {
	r := ownNumber(t).Start()
	r.Dana.Says(r.Group, "from before").WaitConfirmed()
	r.WhatsApp.Unlink()
	r.Bot.Wait()
	again := r.Spawn("start")
	equal(t, "exit status while unlinked", again.Wait(), 0)
	contains(t, again.Output(), "beckon login")

	r.Login()
	r.Start().ExpectSilence()
	contains(t, r.Prompt(), "from before")

	r.Stop()
	r.Run("logout")
	equal(t, "linked", r.WhatsApp.Linked(), false)
	equal(t, "state", r.Status().Link.State, chat.LinkUnlinked)
}

func TestAnOutdatedVersionIsRefreshed(t *testing.T) {
	r := ownNumber(t).Start()
	r.WhatsApp.RequireVersion(wastore.WAVersionContainer{2, 3000, 2000000000})
	r.WhatsApp.Drop()
	r.Bot.Await(`state=connected`)
	r.ExpectSilence()
}

func TestLinkingByQRWhenWhatsAppRetiresTheSecret(t *testing.T) {
	r := ownNumber(t)
	r.Run("logout")
	r.Login(watest.RefreshRegistration, watest.RefreshRotateQR)
	r.Start().ReplyTo(r.Dana.Says(r.Group, "@claude are you linked?"))
}

func TestLinkingByCode(t *testing.T) {
	in := newInstall(t)
	login := in.Spawn("login", "--phone", "+"+watest.AccountNumber)
	in.WhatsApp.EnterCode(login.Await(`(?m)^(\w{4}-\w{4})\n`))
	equal(t, "exit status", login.Wait(), 0)
	equal(t, "number", in.Status().Link.Number, "+"+watest.AccountNumber)
}

func TestAPasskeyOffATerminalIsExplained(t *testing.T) {
	in := newInstall(t)
	login := in.Spawn("login")
	in.WhatsApp.PromptPasskey(login.Await(`(?m)^(https://\S+)\n`))
	equal(t, "exit status", login.Wait(), 1)
	contains(t, login.Output(), "passkey", "terminal")
}

func TestASecondBotIsRefusedButGroupsWorks(t *testing.T) {
	r := ownNumber(t).Start()
	logins := len(r.WhatsApp.Logins())
	contains(t, r.Refuses("login"), "another Beckon is running")
	if r.Database == "" {
		contains(t, r.Refuses("start"), "another Beckon is running")
	}

	choir := r.WhatsApp.NewGroup("Choir \"A\"", watest.Members(r.Dana))
	r.Dana.Says(choir, "not listed yet").WaitConfirmed()
	entries := report[[]control.Entry](r.install, "groups", "--json")[0]
	equal(t, "groups", len(entries), 2)
	equal(t, "the new one", entries[1], control.Entry{Name: choir.Name(), ID: chat.Address(choir.JID().String()), Members: 2})

	r.Run("groups", "add", "choir")
	r.ReplyTo(r.Dana.Says(choir, "@claude hello"))
	lacks(t, r.Prompt(), "not listed yet")
	r.Run("groups", "remove", choir.Name())
	r.Dana.Says(choir, "@claude hello again")
	r.ExpectSilence()
	equal(t, "posts", len(choir.Posts()), 1)
	equal(t, "logins", len(r.WhatsApp.Logins()), logins)
}

func TestStatusIsTruthfulAfterAKill(t *testing.T) {
	r := ownNumber(t).Start()
	equal(t, "state", r.Status().Link.State, chat.LinkConnected)
	r.Kill()
	equal(t, "state", r.Status().Link.State, chat.LinkStopped)
	equal(t, "running", r.Status().Running, false)
}

func TestTheOwnerIsWarnedOfAnAbsentPhone(t *testing.T) {
	r := dedicatedNumber(t)
	alerts := r.RecordAlerts()
	r.Change(func(tx *store.Tx) error { return tx.SetPhoneSeen(t.Context(), time.Now().Add(-12*24*time.Hour)) })
	r.Start()
	contains(t, r.OwnerChat().Next().Text, "12 days")
	r.Restart()
	r.ExpectSilence()
	r.Stop()
	equal(t, "warnings", len(r.OwnerChat().Posts()), 1)
	contains(t, alerts(), "12 days")
}
