package e2e

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/modeltest"
	"beckon/internal/storetest"
	"beckon/internal/watest"
)

// clustered is a family's bot on a PostgreSQL database, before any node starts.
func clustered(t testing.TB, url string) *room {
	r := &room{install: newInstall(t)}
	r.UsePostgres(url)
	r.Owner = r.WhatsApp.Phone()
	r.furnish(config.PresetAssistant, nil)
	r.useBackend(config.BackendOpenAI)
	return r
}

func (r *room) Node(roles string) *process {
	node := r.Spawn("start", "--role", roles)
	node.Await("node started")
	return node
}

// holder waits for one of some nodes to connect once more than it has, and returns it.
func holder(t testing.TB, connections map[*process]int) *process {
	t.Helper()
	for deadline := time.After(patience); ; {
		for node, seen := range connections {
			if count := strings.Count(node.Output(), "state=connected"); count > seen {
				connections[node] = count
				return node
			}
		}
		select {
		case <-deadline:
			t.Fatal("no node took the link")
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func TestThreeNodesLoseNothingAndAnswerOnce(t *testing.T) {
	database := startPostgres(t)
	r := clustered(t, database.URL)
	groups := []*watest.Group{r.Group}
	for i := range 2 {
		groups = append(groups, r.WhatsApp.NewGroup(fmt.Sprint("Group ", i), watest.Members(r.Dana, r.Omer)))
		r.List(groups[i+1])
	}
	set(r.install, "bot.max_pending", 100)
	set(r.install, "bot.hourly_cap", 0)
	nodes := map[*process]int{}
	for range 3 {
		nodes[r.Node("link,work")] = 0
	}
	var asked []*watest.Sent
	load := func() {
		for i := range 18 {
			r.Omer.Says(groups[i%3], "small talk")
			asked = append(asked, r.Dana.Says(groups[i%3], fmt.Sprintf("@claude question %d", len(asked))))
		}
	}
	answered := 0
	settle := func() {
		t.Helper()
		for ; answered < len(asked); answered++ {
			r.ReplyTo(asked[answered])
		}
	}

	current := holder(t, nodes)
	load()
	asked[5].WaitConfirmed()
	current.Kill()
	delete(nodes, current)
	nodes[r.Node("link,work")] = 0
	current = holder(t, nodes)
	settle()

	load()
	asked[len(asked)-10].WaitConfirmed()
	paused := current
	must(t, paused.cmd.Process.Signal(syscall.SIGSTOP))
	current = holder(t, nodes)
	load()
	must(t, paused.cmd.Process.Signal(syscall.SIGCONT))
	paused.Await("not holding the link")
	logins := len(r.WhatsApp.Logins())
	settle()
	equal(t, "logins after the old holder woke", len(r.WhatsApp.Logins()), logins)
	lacks(t, current.Output(), "state=replaced")

	load()
	asked[len(asked)-10].WaitConfirmed()
	database.Restart()
	holder(t, nodes)
	settle()

	for i, group := range groups {
		r.ReplyTo(r.Dana.Says(group, "@claude the last"))
		equal(t, "messages", r.Status().Groups[i].Messages, 2*len(asked)/3+1)
		equal(t, "replies", len(group.Posts()), len(asked)/3+1)
	}
}

func TestAWorkerOnAnotherNode(t *testing.T) {
	r := clustered(t, storetest.Postgres(t))
	set(r.install, "bot.hourly_cap", 2)
	r.Bot = r.Node("link")
	worker := r.Node("work")
	defer r.HoldModel("never sent")()
	question := r.Dana.Send(r.Group, r.WhatsApp.NewImage(photo(t, 8), "@claude what is \x00this?").Message)
	equal(t, "the picture arrived", bytes.Equal(r.Model.Next().Attachments[0].Data, photo(t, 8)), true)
	r.WhatsApp.WaitSignal(watest.SignalComposing)
	worker.Kill()

	r.Node("work")
	r.Node("work")
	equal(t, "reply", r.ReplyTo(question).Text, "🤖 OK")
	r.ReplyTo(r.Omer.Says(r.Group, "@claude two"))
	r.Omer.Says(r.Group, "@claude three")
	r.Decides(chat.HourlyCap)
	equal(t, "model calls", len(r.Model.Requests()), 3)
}

func TestAReplacedHolderTakesTheLinkBackButNotForEver(t *testing.T) {
	r := clustered(t, storetest.Postgres(t)).Start()
	for range 3 {
		r.WhatsApp.Replace()
		r.Bot.Await("state=connected")
	}
	r.ExpectSilence()
	r.WhatsApp.Replace()
	equal(t, "exit status", r.Bot.Wait(), 0)
}

func TestMigratingKeepsTheLinkAndLeavesTheSource(t *testing.T) {
	storetest.SQLiteOnly(t)
	target := storetest.Postgres(t)
	r := ownNumber(t)
	r.Import(plumberChat(r.install))
	r.Run("reminders", "add", "remind us in 3 days to pay")
	reply := r.Start().ReplyTo(r.Dana.Says(r.Group, "@claude hello"))
	r.Omer.Revokes(r.Omer.Says(r.Group, "the newest, and deleted")).WaitConfirmed()
	contains(t, r.Refuses("migrate", "--to", target), "another Beckon is running")
	contains(t, r.Refuses("start", "--role", "work"), "PostgreSQL")
	r.Stop()
	history, stats := r.History(), r.Run("stats", "--json")
	source := func() []byte {
		var all []byte
		for _, path := range []string{r.Home.Database(), r.Home.WhatsApp(), r.Home.Settings()} {
			data, err := os.ReadFile(path)
			must(t, err)
			all = append(all, data...)
		}
		return all
	}
	before := source()
	contains(t, r.Run("migrate", "--to", target), "whatsmeow_device", "counts match")
	equal(t, "the source is as it was", slices.Equal(source(), before), true)
	contains(t, r.Refuses("migrate", "--to", target), "holds a Beckon already")

	r.UsePostgres(target)
	equal(t, "history", r.History(), history)
	equal(t, "stats", r.Run("stats", "--json"), stats)
	equal(t, "reminders", len(r.Reminders()), 1)
	contains(t, report[control.Line](r.install, "search", "--json", "plumber")[0].Text, "plumber")
	followUp := r.Start().Dana.RepliesTo(reply, "and then?")
	r.ReplyTo(followUp)
	equal(t, "failures to decrypt", followUp.Retries(), 0)
}

// BenchmarkWorkers compares three workers with one, on a model that takes half a second.
func BenchmarkWorkers(b *testing.B) {
	r := clustered(b, storetest.Postgres(b))
	var groups []*watest.Group
	for i := range 12 {
		groups = append(groups, r.WhatsApp.NewGroup(fmt.Sprint("Group ", i), watest.Members(r.Dana)))
		r.List(groups[i])
	}
	r.Model.Default(func(modeltest.Request) modeltest.Reply {
		<-time.After(500 * time.Millisecond)
		return modeltest.Reply{Text: "OK"}
	})
	r.Node("link").Await("state=connected")
	perMinute := func() float64 {
		start := time.Now()
		var asked []*watest.Sent
		for i := range 3 * len(groups) {
			asked = append(asked, r.Dana.Says(groups[i%len(groups)], "@claude hello"))
		}
		for _, question := range asked {
			r.ReplyTo(question)
		}
		return float64(len(asked)) / time.Since(start).Minutes()
	}
	r.Node("work")
	one := perMinute()
	r.Node("work")
	r.Node("work")
	three := perMinute()
	b.ReportMetric(one, "one-answers/min")
	b.ReportMetric(three/one, "three/one")
}

// BenchmarkTakeover times a standby from the holder's end to its own connection.
func BenchmarkTakeover(b *testing.B) {
	r := clustered(b, storetest.Postgres(b))
	current := r.Node("link")
	current.Await("state=connected")
	for name, signal := range map[string]syscall.Signal{"killed": syscall.SIGKILL, "paused": syscall.SIGSTOP} {
		standby := r.Node("link")
		start := time.Now()
		must(b, current.cmd.Process.Signal(signal))
		standby.Await("state=connected")
		b.ReportMetric(time.Since(start).Seconds(), name+"-s")
		current.Kill()
		current = standby
	}
}
