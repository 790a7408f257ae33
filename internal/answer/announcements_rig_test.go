package answer

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/forget"
	"beckon/internal/store"
)

const (
	news      chat.Address = "120363000000000002@g.us"
	choir     chat.Address = "120363000000000003@g.us"
	otherNews chat.Address = "120363000000000004@g.us"

	ourCommunity   chat.Address = "120363000000000100@g.us"
	otherCommunity chat.Address = "120363000000000200@g.us"

	gateAnnouncement = "The gate code for the boathouse is zebra4821"
	gateCode         = "zebra4821"
)

func admin() chat.Person { return chat.Person{Phone: "15550100004", Name: "Avi"} }

// newCommunityRig puts the book club and a choir in a community, and has every group read announcements. Another
// community's announcement group has the same title as theirs.
func newCommunityRig(t *testing.T, settingsLines ...string) *rig {
	r := newRig(t, append([]string{"read_announcements = true"}, settingsLines...)...)
	r.must(config.AddGroup(r.home, "Other news", otherNews))
	r.must(config.AddGroup(r.home, "News", news))
	r.must(config.AddGroup(r.home, "Choir", choir))
	admins := []chat.Participant{{Person: admin(), Admin: true}, {Person: chat.Person{Phone: ownerPhone}, Admin: true}}
	r.write(func(tx *store.Tx) error {
		return tx.SetRooms(t.Context(), []chat.Room{
			{Address: otherNews, Name: "News", Community: otherCommunity, Announcements: true, Members: admins},
			{Address: news, Name: "News", Community: ourCommunity, Announcements: true, Members: admins},
			{Address: bookClub, Name: "Book club", Community: ourCommunity},
			{Address: choir, Name: "Choir", Community: ourCommunity},
		})
	})
	return r
}

func (r *rig) messageIn(address chat.Address, sender chat.Person, text string) chat.Message {
	message := r.message(text)
	message.Chat = address
	message.Sender = sender
	return message
}

func (r *rig) broadcasts(text string) chat.Message {
	return r.receive(r.messageIn(news, admin(), text))
}

// broadcastsMore adds enough announcements that the earlier ones aren't among the latest.
func (r *rig) broadcastsMore() {
	for i := range 12 {
		r.broadcasts(fmt.Sprint("bulletin ", i, strings.Repeat(" la", 400)))
	}
}

func (r *rig) commentsOn(announcement chat.Message, sender chat.Person, text string) chat.Message {
	comment := r.messageIn(news, sender, text)
	comment.Under = chat.Ref{ID: announcement.ID, Author: announcement.Sender}
	comment.Quote = comment.Under
	return r.receive(comment)
}

func (r *rig) changesAnnouncement(announcement chat.Message, action chat.Action, text string) {
	change := r.messageIn(news, admin(), text)
	change.Action = action
	change.Target = chat.Ref{ID: announcement.ID}
	r.receive(change)
}

func (r *rig) storedIn(message chat.Message) store.Message {
	group, _, err := r.DB.FindGroup(r.t.Context(), "", message.Chat)
	r.must(err)
	stored, _, err := r.DB.FindMessage(r.t.Context(), group.ID, message.ID, store.Anyone)
	r.must(err)
	return stored
}

// setInGroup adds a line to a group's entry in the settings.
func (r *rig) setInGroup(address chat.Address, line string) {
	text, err := os.ReadFile(r.home.Settings())
	r.must(err)
	id := fmt.Sprintf("id = %q\n", address)
	r.must(os.WriteFile(r.home.Settings(), []byte(strings.Replace(string(text), id, id+line+"\n", 1)), 0o600))
}

func (r *rig) forgetsAnnouncer(announcement store.Message) {
	r.write(func(tx *store.Tx) error {
		return tx.Forget(r.t.Context(), announcement.Group, announcement.Sender.ID, tx.Now())
	})
}

func (r *rig) runJanitor() {
	janitor := forget.Janitor{
		DB: r.DB, Settings: r.Infer.Settings, Log: slog.New(slog.DiscardHandler),
		Retract: func(context.Context, []string) (bool, error) { return true, nil },
	}
	r.must(janitor.Finish(r.t.Context()))
}

// promptForAdmin asks a question in a group, and returns the first request.
func (r *rig) promptForAdmin(question string) string {
	r.t.Helper()
	r.modelSays("OK")
	r.receive(r.messageIn(bookClub, admin(), "@claude "+question))
	r.onlyPost()
	return r.lastPrompt()
}

// clubHistory is the text of all that the book club's history holds.
func (r *rig) clubHistory() string {
	messages, err := r.DB.MessagesSince(r.t.Context(), r.group(), 0, 1000)
	r.must(err)
	var all []string
	for _, m := range messages {
		all = append(all, m.Text)
	}
	return strings.Join(all, "\n")
}
