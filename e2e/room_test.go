package e2e

import (
	"fmt"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/modeltest"
	"beckon/internal/storetest"
	"beckon/internal/watest"
)

const ownerNumber = "15550100009"

// room is a linked bot in a listed group, with no cooldown. Dana is the group's admin.
type room struct {
	*install
	Group             *watest.Group
	Dana, Omer, Owner *watest.Member
	Bot               *process
	passersBy         int
}

// ownNumber is a family's bot, before it starts.
func ownNumber(t testing.TB, options ...watest.GroupOption) *room {
	return ownNumberIn(t, storetest.QuickDir(t), options)
}

// ownNumberOnDisk is for a scenario that depends on the file system, or that interrupts the bot at a random moment.
func ownNumberOnDisk(t testing.TB) *room { return ownNumberIn(t, t.TempDir(), nil) }

func ownNumberIn(t testing.TB, scratch string, options []watest.GroupOption) *room {
	r := &room{install: newInstallIn(t, scratch)}
	r.Owner = r.WhatsApp.Phone()
	r.furnish(config.PresetAssistant, options)
	return r
}

// dedicatedNumber is a community's bot, before it starts.
func dedicatedNumber(t testing.TB, options ...watest.GroupOption) *room {
	r := &room{install: newInstallIn(t, storetest.QuickDir(t))}
	r.Owner = r.WhatsApp.NewMember("Noa", ownerNumber)
	r.furnish(config.PresetCommunity, options)
	set(r.install, "owners", []string{"+" + ownerNumber})
	return r
}

// furnish makes the group and the settings, and links the number. The database is a copy of the template, since
// migrating a new one takes longer than most scenarios do.
func (r *room) furnish(preset config.Preset, options []watest.GroupOption) {
	isUsual := len(options) == 0 && r.Database == ""
	if r.Owner != r.WhatsApp.Phone() {
		options = append(options, watest.Members(r.Owner))
	}
	r.makeGroupAndSettings(preset, options)
	if isUsual {
		r.loginOrCopy(preset)
		return
	}
	r.skipMigrations()
	r.Login()
}

func (r *room) makeGroupAndSettings(preset config.Preset, options []watest.GroupOption) {
	r.Dana, r.Omer = r.WhatsApp.NewMember("Dana", "15550100002"), r.WhatsApp.NewMember("Omer", "15550100003")
	r.Group = r.WhatsApp.NewGroup("Book club", append(options, watest.Members(r.Omer), watest.Admins(r.Dana))...)
	must(r.t, config.Init(r.Home, preset, []string{"Claude", "קלוד"}))
	r.List(r.Group)
	set(r.install, "bot.cooldown", "0s")
}

func (r *room) List(group *watest.Group) {
	must(r.t, config.AddGroup(r.Home, group.Name(), chat.Address(group.JID().String())))
}

func (r *room) Start() *room {
	r.t.Helper()
	r.Bot = r.Spawn("start")
	r.Bot.Await(`state=connected`)
	if r.Owner != r.WhatsApp.Phone() {
		r.Bot.Await(`numbers looked up`)
	}
	return r
}

func (r *room) Stop() {
	r.t.Helper()
	equal(r.t, "exit status", r.Bot.Stop(), 0)
	r.WhatsApp.WaitOffline()
}

func (r *room) Kill() {
	r.Bot.Kill()
	r.WhatsApp.WaitOffline()
}

func (r *room) Restart() {
	r.Stop()
	r.Start()
}

// ModelSays scripts the model's next answers.
func (r *room) ModelSays(texts ...string) {
	for _, text := range texts {
		r.Model.Script(modeltest.Reply{Text: text})
	}
}

// HoldModel keeps the model's next answer back until the returned function is called.
func (r *room) HoldModel(text string) (release func()) {
	hold := make(chan struct{})
	r.Model.Script(modeltest.Reply{Text: text, Hold: hold})
	return func() { close(hold) }
}

// ReplyTo waits for the next post in a message's chat, which must quote it.
func (r *room) ReplyTo(question *watest.Sent) *watest.Post {
	r.t.Helper()
	reply := question.Chat.Next()
	if quoted := reply.Context().GetStanzaID(); quoted != question.ID {
		r.t.Fatalf("the next post (%v) doesn't answer %q", reply.Message, question.Text)
	}
	return reply
}

// Decides waits for the bot to give a reason for its silence.
func (r *room) Decides(reason chat.Reason) {
	r.t.Helper()
	r.Bot.Await(`reason=` + string(reason) + `\s`)
}

// ExpectSilence shows that nothing said so far gets a post that hasn't been read. The group's posts
// keep their order, so the next one must be the answer to a new question.
func (r *room) ExpectSilence() {
	r.t.Helper()
	r.passersBy++
	passerBy := r.WhatsApp.NewMember("Passer-by", fmt.Sprintf("1555020%04d", r.passersBy))
	r.Group.Add(passerBy)
	r.ReplyTo(passerBy.Says(r.Group, "@claude anyone there?"))
}

// Prompt is the last that the model was sent.
func (r *room) Prompt() string {
	requests := r.Model.Requests()
	return requests[len(requests)-1].User
}

// OwnerChat is the owner's direct chat.
func (r *room) OwnerChat() *watest.Direct { return r.Owner.Direct() }
