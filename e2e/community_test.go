package e2e

import (
	"net/http"
	"testing"
	"time"

	"go.mau.fi/whatsmeow/proto/waE2E"

	"beckon/internal/chat"
	"beckon/internal/modeltest"
	"beckon/internal/watest"
)

// announcementGroup is a community's bot as an admin of its announcement group, before it starts.
func announcementGroup(t *testing.T) *room {
	r := dedicatedNumber(t, watest.Announcements())
	r.Group.Promote(r.WhatsApp.Phone())
	return r
}

// CommentUnder waits for the group's next post, which must be a text comment under an announcement.
func (r *room) CommentUnder(announcementID string) string {
	r.t.Helper()
	post := r.Group.Next()
	if post.Under != announcementID || post.Message.GetExtendedTextMessage() == nil {
		r.t.Fatalf("the next post is no text comment under %q: under %q, %v", announcementID, post.Under, post.Message)
	}
	return post.Text
}

func TestWhateverACommentCausesIsAComment(t *testing.T) {
	r := announcementGroup(t)
	set(r.install, "bot.polls", "anyone")
	set(r.install, "bot.reminders", "anyone")
	r.Start().ModelSays("At eight.")
	post := r.Dana.Says(r.Group, "We meet on Friday")

	r.Omer.CommentsOn(post, "@claude what time?")
	contains(t, r.CommentUnder(post.ID), "At eight.")
	contains(t, r.Prompt(), "We meet on Friday")

	r.Omer.Edits(r.Omer.CommentsOn(post, "@cluade where?"), "@claude where?", watest.EditSecret)
	contains(t, r.CommentUnder(post.ID), "OK")

	r.Model.Script(modeltest.Reply{Status: http.StatusBadRequest})
	r.Omer.CommentsOn(post, "@claude and why?")
	contains(t, r.CommentUnder(post.ID), "Sorry")

	r.Omer.CommentsOn(post, "@claude poll: Dinner? pizza, sushi")
	contains(t, r.CommentUnder(post.ID), "Dinner?", "pizza", "sushi")

	r.Omer.CommentsOn(post, "@claude remind me in 2 minutes to bring chairs", ago(118*time.Second))
	contains(t, r.CommentUnder(post.ID), "Reminder set")
	contains(t, r.CommentUnder(post.ID), "⏰ Reminder: bring chairs")

	// The last two replies quote nothing, since the comments that cause them are not kept.
	for _, command := range []string{"!help", "!forget me", "@claude yes", "!optout"} {
		r.Omer.CommentsOn(post, command)
		r.CommentUnder(post.ID)
	}

	reply := r.ReplyTo(r.Dana.Says(r.Group, "@claude tell everybody"))
	equal(t, "an announcement's answer is sealed", reply.Sealed, false)
}

func TestAReminderOutlastsTheCommentThatAskedForIt(t *testing.T) {
	r := announcementGroup(t)
	r.Group.SetTimer(30 * time.Minute) // A reminder doesn't quote a request that is about to disappear.
	set(r.install, "bot.reminders", "anyone")
	post := r.Start().Dana.Says(r.Group, "We meet on Friday")
	r.Dana.CommentsOn(post, "@claude remind me in 2 minutes to bring chairs", ago(118*time.Second))
	contains(t, r.CommentUnder(post.ID), "Reminder set")
	contains(t, r.CommentUnder(post.ID), "⏰ Reminder: bring chairs")
}

func TestCommentsThatGetNoAnswer(t *testing.T) {
	r := announcementGroup(t)
	r.Run("logout")
	old := r.Dana.Says(r.Group, "From before the link")
	r.Login()
	set(r.install, "bot.cooldown", "1h")
	r.Start()
	own := r.ReplyTo(r.Dana.Says(r.Group, "@claude greet everybody"))

	r.Omer.CommentsOn(own, "and who else is coming?").WaitConfirmed()

	unreadable := r.Omer.CommentsOn(old, "@claude what is this?")
	r.Decides(chat.PostUnknown)
	contains(t, r.Run("why"), "an announcement that I never saw")
	r.Omer.Edits(unreadable, "@claude what was this?", watest.EditSecret)
	r.Decides(chat.PostUnknown)
	r.Dana.Edits(r.Dana.CommentsOn(old, "typo"), "@claude from an admin", watest.EditSecret)
	r.Decides(chat.PostUnknown)
	r.Decides(chat.PostUnknown)
	r.Omer.Send(r.Group, &waE2E.Message{CommentMessage: &waE2E.CommentMessage{
		Message: &waE2E.Message{Conversation: new("@claude a comment on nothing")},
	}})
	r.Decides(chat.PostUnknown)

	r.Omer.CommentsOn(own, "@claude who else is coming?")
	r.CommentUnder(own.ID)
	equal(t, "model calls", len(r.Model.Requests()), 2)

	tooSoon := r.Omer.CommentsOn(own, "@claude and when?")
	reaction := r.Group.Next()
	equal(t, "sealed", reaction.Sealed, true)
	equal(t, "reacted to", reaction.Message.GetReactionMessage().GetKey().GetID(), tooSoon.ID)
}

func TestWhereOnlyAdminsMayPostTheBotIsSilentUnlessItIsOne(t *testing.T) {
	r := dedicatedNumber(t, watest.AdminsOnly()).Start()
	account := r.WhatsApp.Phone()
	isSilent := func() {
		t.Helper()
		calls := len(r.Model.Requests())
		r.Dana.Says(r.Group, "@claude hello?")
		r.Decides(chat.AdminsOnly)
		equal(t, "model calls", len(r.Model.Requests()), calls)
		equal(t, "status", r.Status().Groups[0].AdminsOnly, true)
	}
	isSilent()
	contains(t, r.Run("status"), "only admins may post")
	contains(t, r.CommandsDirectly("!status"), "only admins may post")

	r.Group.Promote(account)
	r.ReplyTo(r.Dana.Says(r.Group, "@claude as an admin?"))
	r.Group.Demote(account)
	isSilent()
	r.Group.SetAdminsOnly(false)
	r.ReplyTo(r.Dana.Says(r.Group, "@claude in an open group?"))
	lacks(t, r.Run("status"), "only admins")

	release := r.HoldModel("too late")
	r.Dana.Says(r.Group, "@claude a slow one")
	for range 3 {
		r.Model.Next()
	}
	r.Group.SetAdminsOnly(true).WaitConfirmed()
	release()
	r.Decides(chat.AdminsOnly)
	isSilent()
	equal(t, "stanzas", len(r.Group.Stanzas()), 2)
}

func TestTheOwnerIsToldOfARefusedSend(t *testing.T) {
	r := ownNumber(t).Start()
	r.WhatsApp.RefuseNextSend(420)
	r.Dana.Says(r.Group, "@claude hello?")
	contains(t, r.OwnerChat().Next().Text, `"Book club"`, "may not be allowed to post there")
	r.Restart()
	r.WhatsApp.RefuseNextSend(403)
	r.Dana.Says(r.Group, "@claude hello again?")
	r.ExpectSilence()
	equal(t, "notices", len(r.OwnerChat().Stanzas()), 1)
}
