package e2e

import (
	"crypto/sha256"
	"encoding/json"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/modeltest"
	"beckon/internal/storetest"
)

// observer is a bot that hears the Book club through a phone's notifications.
type observer struct {
	*install
	Bot     *process
	Address string
}

func newObserver(t *testing.T) *observer {
	o := &observer{install: newInstall(t)}
	must(t, config.Init(o.Home, config.PresetObserver, []string{"Claude"}))
	o.useBackend(config.BackendOpenAI)
	o.Env = append(o.Env, "WHATSAPP_GROUP_NAME=Book club", "WHATSAPP_AGENT_PORT=0")
	set(o.install, "phone.listen", "127.0.0.1:8780")
	return o
}

func (o *observer) Start() *observer {
	o.Bot = o.Spawn("start")
	o.Address = o.Bot.Await(`for=phone address=(\S+)\s`)
	return o
}

// Notifies posts as Tasker does, and returns what became of it.
func (o *observer) Notifies(title, text string) chat.Reason {
	return o.post("127.0.0.1", "?title="+url.QueryEscape(title), "text/plain", text)
}

func (o *observer) post(from, query, contentType, body string) chat.Reason {
	o.t.Helper()
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(from)}}
	client := http.Client{Transport: &http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true}}
	response, err := client.Post("http://"+o.Address+"/v1/message"+query, contentType, strings.NewReader(body))
	must(o.t, err)
	defer response.Body.Close()
	if response.StatusCode == http.StatusAccepted {
		return chat.Accepted
	}
	var refusal struct{ Reason chat.Reason }
	must(o.t, json.NewDecoder(response.Body).Decode(&refusal))
	return refusal.Reason
}

// Replies opts in to answering Dana, and returns a way to read what the reply command was given.
func (o *observer) Replies(script string) func() string {
	typed := filepath.Join(o.t.TempDir(), "typed")
	set(o.install, "bot.callers", []string{"Dana"})
	set(o.install, "bot.mode", "reply")
	set(o.install, "phone.reply_command", []string{"sh", "-c", `cat >> "$0"; ` + script, typed})
	return func() string {
		text, _ := os.ReadFile(typed) // It is missing until the first reply.
		return string(text)
	}
}

func TestNotificationsAreStoredOnceAndNeverAnswered(t *testing.T) {
	o := newObserver(t)
	typed := o.Replies("")
	set(o.install, "bot.mode", "observe")
	o.Env = append(o.Env, "WHATSAPP_TRIGGER_SENDER=Dana", "WHATSAPP_MAX_RESPONSES_PER_DAY=9")
	o.Start()
	equal(t, "a message", o.Notifies("Book club: Dana", "@claude the לו\"ז\nis out"), chat.Accepted)
	o.Bot.Await("reason=observing")
	o.Bot.Await(`accepted a post from the phone" group="Book club"`)
	lacks(t, o.Bot.Output(), "is out", "Dana")
	o.Bot.Kill()
	o.Start()
	equal(t, "again", o.Notifies("Book club (2 messages): Dana", "@claude the לו\"ז\nis out"), chat.Duplicate)
	for _, id := range []string{"1", "2"} {
		equal(t, "a real repeat", o.post("127.0.0.1", "", "application/json", `{"group":"Book club","sender":"Omer","text":"ok","id":"`+id+`"}`), chat.Accepted)
	}
	equal(t, "another group", o.Notifies("Work: Dana", "zqxjvkwprivate"), chat.WrongGroup)
	equal(t, "noise", o.Notifies("Book club: Dana", "👍"), chat.Noise)
	equal(t, "another address", o.post("127.0.0.2", "?title=Book+club:+Eve", "text/plain", "zqxjvkwforged"), chat.NotAllowed)

	o.Bot.Stop()
	equal(t, "history", o.History(), "Dana: @claude the לו\"ז\nis out\nOmer: ok\nOmer: ok")
	contains(t, o.Run("status"), "last post", "accepted 3", "wrong group 1", "address not allowed 1", "0/9 today")
	contains(t, o.Run("why"), "only observed", "names no listed group")
	equal(t, "files with refused text", o.FilesHolding("zqxjvkw"), "")
	equal(t, "replies and model calls", len(typed())+len(o.Model.Requests()), 0)
}

func TestForgettingLeavesNoHashOfANotification(t *testing.T) {
	storetest.SQLiteOnly(t)
	o := newObserver(t).Start()
	equal(t, "a code", o.Notifies("Book club: Dana", "4711"), chat.Accepted)
	o.Bot.Stop()
	sum := sha256.Sum256([]byte("4711"))
	hash := string(sum[:8])
	contains(t, o.FilesHolding(hash), "beckon.db")
	o.Run("forget", "--yes")
	equal(t, "files with its hash", o.FilesHolding(hash), "")
	equal(t, "when the phone redraws it", o.Start().Notifies("Book club: Dana", "4711"), chat.Duplicate)
}

func TestOnlyACallerIsAnsweredThroughThePhone(t *testing.T) {
	o := newObserver(t)
	typed := o.Replies("")
	set(o.install, "owners", []string{"+" + ownerNumber})
	o.Model.Always(modeltest.Reply{Text: "Ask **@claude** $(again)."})
	o.Start()
	o.Notifies("Book club: Eve", "@claude hello")
	o.Bot.Await("reason=not_a_caller")
	o.Notifies("Book club: +"+ownerNumber, "!off")
	o.Bot.Await("reason=not_an_owner")
	o.Notifies("Book club: Dana", "@claude hello")
	o.Bot.Await("msg=sent")
	equal(t, "its own reply", o.Notifies("Book club: Dana", "Ask @claude $(again)."), chat.Duplicate)
	o.Notifies("Book club: Dana", "@claude and now?")
	o.Bot.Await("reason=group_cooldown")
	equal(t, "typed", typed(), "Ask *@claude* $(again).")

	o.Bot.Stop()
	o.Env = append(o.Env, "BECKON_BOT_CALLERS=")
	contains(t, o.Refuses("start"), "callers")
}

func TestAReplyRunsAtMostOnce(t *testing.T) {
	o := newObserver(t)
	typed := o.Replies(`kill -9 $PPID`)
	o.Env = append(o.Env, "WHATSAPP_RESPONSE_COOLDOWN_S=0")
	o.Start().Notifies("Book club: Dana", "@claude one")
	o.Bot.Wait()
	o.Replies("exit 3")
	o.Start().Notifies("Book club: Dana", "@claude two")
	o.Bot.Await("reason=undelivered")
	equal(t, "typed", typed(), "OK")
	equal(t, "model calls", len(o.Model.Requests()), 2)
}

func TestAReplyWaitsForTheScreenUntilItIsStale(t *testing.T) {
	o := newObserver(t)
	typed := o.Replies("")
	o.Env = append(o.Env, "WHATSAPP_RESPONSE_COOLDOWN_S=0")
	caller := o.Spawn("lock", "--", "sh", "-c", "echo holding; exec tail -f /dev/null")
	caller.Await("holding")
	set(o.install, "bot.stale_after", "2s")
	o.Start().Notifies("Book club: Dana", "@claude one")
	o.Bot.Await("reason=undelivered")

	set(o.install, "bot.stale_after", "10m")
	o.Notifies("Book club: Dana", "@claude two")
	o.Bot.Await("send postponed")
	equal(t, "typed meanwhile", typed(), "")
	caller.Stop()
	o.Bot.Await("msg=sent")
	equal(t, "typed", typed(), "OK")
}

func TestAQuietFeedAlerts(t *testing.T) {
	o := newObserver(t)
	alerts := o.RecordAlerts()
	set(o.install, "phone.quiet_after", "1s")
	o.Start().Bot.Await("posted nothing")
	equal(t, "quiet", o.Status().Phone.Quiet, true)
	o.Bot.Stop()
	contains(t, alerts(), "Tasker")
}

func TestAnObserverIsWalkedToAFirstMessage(t *testing.T) {
	o := &observer{install: newInstall(t)}
	o.Env = append(o.Env, "BECKON_PHONE_LISTEN=127.0.0.1:0", "BECKON_MODEL_URL="+o.Model.URL+"/v1")
	terminal := spawnOnTerminal(t, o.command("start"))
	terminal.Answer(`\[browser\]: `, "terminal")
	terminal.Answer(`Number \[1\]: `, "3")
	terminal.Answer(`name \[Beckon\]: `, "")
	terminal.Answer(`phone's address: `, "my phone")
	terminal.Answer(`phone's address: `, "127.0.0.1")
	terminal.Answer(`shows it: `, "Family (north): 2")
	for _, prompt := range []string{`Number \[1\]: `, `address \[.*\]: `, `\(hidden\): `, `or number \[.*\]: `, `tokens \[.*\]: `} {
		terminal.Answer(prompt, "")
	}
	o.Address = terminal.Await(`http://(\S+)/v1/message`)
	o.Notifies("Work: Dana", "hello")
	terminal.Await("names no listed group")
	o.Notifies("Family (north): 2: Dana", "hello")
	terminal.Await("first message has arrived")
	terminal.Await("msg=started")
}
