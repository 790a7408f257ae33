package e2e

import (
	"testing"
	"time"

	"go.mau.fi/whatsmeow/proto/waE2E"

	"beckon/internal/config"
	"beckon/internal/watest"
)

// unlisted is a family's bot that is not yet linked and lists no group.
func unlisted(t *testing.T) *room {
	r := &room{install: newInstall(t)}
	r.Owner, r.Dana = r.WhatsApp.Phone(), r.WhatsApp.NewMember("Dana", "15550100002")
	r.Group = r.WhatsApp.NewGroup("Book club", watest.Admins(r.Dana))
	must(t, config.Init(r.Home, config.PresetAssistant, []string{"Claude"}))
	set(r.install, "bot.cooldown", "0s")
	return r
}

// loginWith links the account, while the phone sends what sync does.
func (r *room) loginWith(sync func() *watest.Sent) *process {
	login := r.Spawn("login")
	r.WhatsApp.ScanQR(login.Await(`(?m)^(https://\S+)\n`))
	sync().WaitConfirmed()
	equal(r.t, "login's exit status", login.Wait(), 0)
	r.WhatsApp.WaitOffline()
	return login
}

func justNow(sender *watest.Member, text string) watest.Past {
	return watest.Past{Sender: sender, Time: time.Now().Add(-time.Second), Text: text}
}

func TestPairingHistoryWaitsForTheGroupsToBeChosen(t *testing.T) {
	r := unlisted(t)
	other := r.WhatsApp.NewGroup("Neighbours", watest.Members(r.Dana))
	r.loginWith(func() *watest.Sent {
		return r.WhatsApp.SyncHistoryAsMedia(
			watest.History(r.Group, justNow(r.Dana, "the plumber is Yossi"), justNow(r.Dana, "@claude old question"), justNow(r.Owner, "!off")),
			watest.History(other, justNow(r.Dana, "private-group")),
			watest.History(r.Dana.Direct(), justNow(r.Dana, "private-direct")))
	})
	r.Run("groups", "add", "book")
	r.Bot = r.Spawn("start")
	r.Bot.Await(`history taken in.* count=3\s`)

	r.ExpectSilence()
	contains(t, r.Prompt(), "the plumber is Yossi")
	equal(t, "model calls", len(r.Model.Requests()), 1)
	r.Stop()
	equal(t, "files with an unlisted chat's text", r.FilesHolding("private-"), "")
	equal(t, "files with the history's address", r.FilesHolding(".enc?v=1"), "")
}

func TestInlineHistoryIsTakenInByALoginWithGroupsListed(t *testing.T) {
	r := unlisted(t)
	r.List(r.Group)
	r.loginWith(func() *watest.Sent {
		return r.WhatsApp.SyncHistory(
			watest.History(r.Group, justNow(r.Dana, "the plumber is Yossi")),
			watest.History(r.Dana.Direct(), justNow(r.Dana, "private-direct")))
	})
	r.Start().ExpectSilence()
	contains(t, r.Prompt(), "the plumber is Yossi")
	r.Stop()
	equal(t, "files with an unlisted chat's text", r.FilesHolding("private-"), "")
}

func TestInlineHistoryNeverWaitsOnDisk(t *testing.T) {
	r := unlisted(t)
	var payload []byte
	login := r.loginWith(func() *watest.Sent {
		sent := r.WhatsApp.SyncHistory(watest.History(r.Group, justNow(r.Dana, "private-group")))
		payload = sent.Message.ProtocolMessage.HistorySyncNotification.InitialHistBootstrapInlinePayload
		return sent
	})
	contains(t, login.Output(), "giving up on a part of the history")
	equal(t, "files with the payload", r.FilesHolding(string(payload)), "")
}

func TestExpiredHistoryIsGivenUp(t *testing.T) {
	r := ownNumber(t).Start()
	file := r.WhatsApp.NewHistoryFile(waE2E.HistorySyncType_RECENT, []byte("gone"))
	file.Expire()
	r.WhatsApp.SendHistory(file)
	r.Bot.Await(`giving up on a part of the history.*expired`)
	r.Bot.Await(`scrubbed`)
	r.Stop()
	equal(t, "downloads", file.Downloads(), 1)
	equal(t, "files with the history's address", r.FilesHolding(".enc?v=1"), "")
}
