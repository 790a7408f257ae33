package e2e

import (
	"strings"
	"testing"

	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/types"

	"beckon/internal/chat"
	"beckon/internal/watest"
)

func mentioning(addresses ...types.JID) *waE2E.ContextInfo {
	info := &waE2E.ContextInfo{}
	for _, address := range addresses {
		info.MentionedJID = append(info.MentionedJID, address.String())
	}
	return info
}

func textMentioning(text string, addresses ...types.JID) *waE2E.Message {
	return &waE2E.Message{
		ExtendedTextMessage: &waE2E.ExtendedTextMessage{Text: &text, ContextInfo: mentioning(addresses...)},
	}
}

func TestAnEditThatAddsATagIsAnsweredOnce(t *testing.T) {
	r := dedicatedNumber(t).Start()
	for _, bot := range []types.JID{r.WhatsApp.Phone().LID(), r.WhatsApp.Phone().PN()} {
		for _, form := range []watest.EditForm{watest.EditWrapped, watest.EditBare, watest.EditSecret} {
			question := r.Dana.Says(r.Group, "when is the pool open?")
			r.Dana.EditsTo(question, textMentioning("@"+bot.User+" when is the pool open?", bot), form)
			r.ReplyTo(question)
			r.Dana.EditsTo(question, textMentioning("@"+bot.User+" when does the pool open?", bot), form)

			picture := r.Omer.Send(r.Group, r.WhatsApp.NewImage(photo(t, 8), "what is this?").Message)
			caption := &waE2E.ImageMessage{Caption: new("what is this? @" + bot.User), ContextInfo: mentioning(bot)}
			r.Omer.EditsTo(picture, &waE2E.Message{ImageMessage: caption}, form)
			r.ReplyTo(picture)
		}
	}
	equal(t, "model calls", len(r.Model.Requests()), 12)
}

func TestAnAnnouncementToEveryoneIsNoCall(t *testing.T) {
	r := dedicatedNumber(t)
	everyone := []types.JID{r.Group.Address(r.WhatsApp.Phone()), r.Group.Address(r.Omer), r.Group.Address(r.Owner)}
	for name, number := range map[string]string{"Gil": "15550100011", "Tal": "15550100012"} {
		member := r.WhatsApp.NewMember(name, number)
		r.Group.Add(member)
		everyone = append(everyone, r.Group.Address(member))
	}
	var tags []string
	for _, address := range everyone {
		tags = append(tags, "@"+address.User)
	}
	r.Start()
	r.Dana.Send(r.Group, textMentioning("Training is off tonight", everyone...))
	r.Dana.Send(r.Group, textMentioning("Training is off "+strings.Join(tags, " "), everyone...))
	r.ReplyTo(r.Dana.Send(r.Group, textMentioning(strings.Join(tags[:3], " ")+" is it on?", everyone[:3]...)))
	equal(t, "model calls", len(r.Model.Requests()), 1)
}

func TestTheMessageAfterABareCallIsTheQuestion(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "bot.cooldown", "20s")
	r.Dana.Says(r.Group, "@claude")
	inBacklog := r.Dana.Says(r.Group, "when does the pool open?")
	r.Start().ReplyTo(inBacklog)
	contains(t, r.Prompt(), `"text":"when does the pool open?"}`+"\n</question>")

	r.Omer.Says(r.Group, "@claude")
	r.ReplyTo(r.Omer.Send(r.Group, r.WhatsApp.NewImage(photo(t, 8), "").Message))
	equal(t, "pictures", len(r.Model.Requests()[1].Attachments), 1)

	r.Owner.Says(r.Group, "@claude")
	r.ReplyTo(r.Owner.Says(r.Group, "@claude and the gym?"))
	r.ExpectSilence()
	equal(t, "model calls", len(r.Model.Requests()), 4)
}

func TestABareCallAloneIsAnsweredEvenAfterARestart(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "bot.cooldown", "20s")
	r.Start()
	r.Dana.Says(r.Group, "when does the pool open?")
	bare := r.Dana.Says(r.Group, "@claude")
	r.Decides(chat.Queued)
	r.Restart()
	r.ReplyTo(bare)
	contains(t, r.Prompt(), "when does the pool open?")
	r.ReplyTo(r.Dana.Says(r.Group, "and the gym?"))
}

func TestANameInAnAnswerBecomesARealTag(t *testing.T) {
	t.Parallel()
	for name, options := range map[string][]watest.GroupOption{"by LID": nil, "by number": {watest.PhoneAddressed()}} {
		t.Run(name, func(t *testing.T) {
			r := dedicatedNumber(t, options...).Start()
			omer := r.Group.Address(r.Omer)
			r.Omer.Says(r.Group, "I have the key")
			r.Owner.Says(r.Group, "!opt out")
			r.Group.Next()
			r.ModelSays("@Omer has the key, not @Noa or @all.")
			r.WhatsApp.RefuseNextSend(500)
			reply := r.ReplyTo(r.Dana.Says(r.Group, "@claude tag whoever has the key"))
			contains(t, reply.Text, "@"+omer.User+" has the key, not @Noa or @all.")
			equal(t, "tagged", strings.Join(reply.Context().GetMentionedJID(), " "), omer.String())

			r.ReplyTo(r.Dana.RepliesTo(reply, "since when?"))
			contains(t, r.Prompt(), "@Omer has the key")
			lacks(t, r.Prompt(), r.Omer.LID().User, r.Omer.PN().User)
		})
	}
}

func TestABareCallAndATagWorkInComments(t *testing.T) {
	r := announcementGroup(t).Start()
	r.ModelSays("@Dana has it.")
	announcement := r.Dana.Says(r.Group, "I have the key")
	r.Omer.CommentsOn(announcement, "@claude")
	r.Omer.CommentsOn(announcement, "tag whoever has the key")
	comment, dana := r.Group.Next(), r.Group.Address(r.Dana)
	equal(t, "under", comment.Under, announcement.ID)
	contains(t, comment.Text, "@"+dana.User+" has it.")
	equal(t, "tagged", strings.Join(comment.Context().GetMentionedJID(), " "), dana.String())
	contains(t, r.Prompt(), `"text":"tag whoever has the key"}`+"\n</question>")
}

func TestARehearsalAnswersABareCallAndTheNextLine(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "bot.cooldown", "1h")
	r.ModelSays("Yes.", "At eight, says @Dana.")
	contains(t, r.Chats([]string{"Dana: @claude", "when does the pool open?"}), "Yes.", "At eight, says @Dana.")
}
