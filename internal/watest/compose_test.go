package watest_test

import (
	"testing"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/types/events"

	"beckon/internal/watest"
)

func TestRepliesMentionsAndReactions(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	check(t, r.say(r.club.JID(), "at eight"))
	post, account := r.club.Next(), r.srv.Phone()

	r.omer.RepliesTo(post, "and where?", watest.WithID("CHOSEN"))
	reply := r.nextMessage()
	quote := reply.Message.GetExtendedTextMessage().GetContextInfo()
	equal(t, "ID", reply.Info.ID, "CHOSEN")
	equal(t, "quote", []string{quote.GetStanzaID(), quote.GetParticipant(), text(quote.GetQuotedMessage())},
		[]string{post.ID, account.LID().String(), "at eight"})

	mention := r.dana.Mentions(r.club, account.PN(), "hello")
	body := r.nextMessage().Message.GetExtendedTextMessage()
	equal(t, "text", body.GetText(), "@"+watest.AccountNumber+" hello")
	equal(t, "mentioned", body.GetContextInfo().GetMentionedJID(), []string{account.PN().String()})

	r.omer.Reacts(mention, "👍")
	reaction := r.nextMessage().Message.GetReactionMessage()
	equal(t, "reaction", []string{reaction.GetKey().GetID(), reaction.GetKey().GetParticipant(), reaction.GetText()},
		[]string{mention.ID, r.dana.LID().String(), "👍"})
	r.omer.Reacts(mention, "")
	equal(t, "removal", r.nextMessage().Info.Edit, types.EditAttributeSenderRevoke)
}

func TestEditsInEveryForm(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	for _, chat := range []watest.Chat{r.club, r.dana.Direct()} {
		original := r.dana.Says(chat, "at seven")
		r.nextMessage()
		for _, form := range []watest.EditForm{watest.EditWrapped, watest.EditBare, watest.EditSecret} {
			r.dana.Edits(original, "at eight", form)
			event := r.nextMessage()
			equal(t, "IsEdit", event.IsEdit, form == watest.EditWrapped)
			message := event.Message
			if form == watest.EditSecret {
				var err error
				message, err = r.DecryptSecretEncryptedMessage(t.Context(), event)
				check(t, err)
			}
			edit := message.GetProtocolMessage()
			equal(t, "edit", []string{edit.GetKey().GetID(), text(edit.GetEditedMessage())},
				[]string{original.ID, "at eight"})
		}
	}
}

func TestRevokes(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	original := r.omer.Says(r.club, "oops")
	r.nextMessage()
	for by, want := range map[*watest.Member]types.EditAttribute{r.omer: types.EditAttributeSenderRevoke, r.dana: types.EditAttributeAdminRevoke} {
		by.Revokes(original)
		event := r.nextMessage()
		equal(t, by.Name()+"'s edit attribute", event.Info.Edit, want)
		equal(t, "target", event.Message.GetProtocolMessage().GetKey().GetID(), original.ID)
	}
}

func TestViewOnce(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	photo := watest.ViewOnce(r.srv.NewImage([]byte("pixels"), "").Message)
	r.dana.Send(r.club, photo)
	equal(t, "view once", r.nextMessage().IsViewOnce, true)

	r.dana.Send(r.club, photo, watest.Unavailable()).WaitConfirmed()
	equal(t, "stub", next[*events.UndecryptableMessage](r.client).UnavailableType, events.UnavailableTypeViewOnce)
}

func TestVotes(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	days := []string{"Monday", "Friday"}
	theirs := r.dana.Polls(r.club, "When?", days)
	var offered []string
	for _, option := range r.nextMessage().Message.GetPollCreationMessage().GetOptions() {
		offered = append(offered, option.GetOptionName())
	}
	equal(t, "options", offered, days)
	_, err := r.SendMessage(t.Context(), r.club.JID(), r.BuildPollCreation("When?", days, 1))
	check(t, err)

	for _, poll := range []watest.Target{theirs, r.club.Next()} {
		r.omer.Votes(poll, "Friday")
		vote, err := r.DecryptPollVote(t.Context(), r.nextMessage())
		check(t, err)
		equal(t, "vote", vote.GetSelectedOptions(), whatsmeow.HashPollOptions([]string{"Friday"}))
	}
}

func TestClientsQuoteIsReadable(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	_, err := r.SendMessage(t.Context(), r.club.JID(), &waE2E.Message{ExtendedTextMessage: &waE2E.ExtendedTextMessage{
		Text: new("at eight"), ContextInfo: &waE2E.ContextInfo{StanzaID: new("QUESTION")},
	}})
	check(t, err)
	post := r.club.Next()
	equal(t, "text and quote", []string{post.Text, post.Context().GetStanzaID()}, []string{"at eight", "QUESTION"})
}
