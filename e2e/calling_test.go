package e2e

import (
	"fmt"
	"testing"
	"time"

	"go.mau.fi/whatsmeow/proto/waE2E"

	"beckon/internal/chat"
	"beckon/internal/throttle"
	"beckon/internal/watest"
)

func TestOnlyACallReachesTheModel(t *testing.T) {
	r := ownNumber(t).Start()
	for i := range 100 {
		r.Dana.Says(r.Group, fmt.Sprintf("ordinary message %d", i))
	}
	for _, text := range []string{"a@claude.ai", "claude is a name", "see claudemovement.org", "@claudette hi"} {
		r.Omer.Says(r.Group, text)
	}
	r.ReplyTo(r.Omer.Says(r.Group, "\u200f@קלוד\u200e מה השעה?"))
	r.ReplyTo(r.Dana.Says(r.Group, "well, @CLAUDE, what now?"))
	r.ReplyTo(r.Dana.Send(r.Group, &waE2E.Message{VideoMessage: &waE2E.VideoMessage{Caption: new("@claude a caption")}}))
	equal(t, "model calls", len(r.Model.Requests()), 3)
}

func TestMentioningADedicatedNumberCallsIt(t *testing.T) {
	t.Parallel()
	for name, options := range map[string][]watest.GroupOption{"by LID": nil, "by number": {watest.PhoneAddressed()}} {
		t.Run(name, func(t *testing.T) {
			r := dedicatedNumber(t, options...).Start()
			bot := r.Group.Address(r.WhatsApp.Phone())
			r.Omer.Says(r.Group, "hello")
			r.Dana.Mentions(r.Group, r.Group.Address(r.Omer), "are you coming?")
			r.ReplyTo(r.Dana.Mentions(r.Group, bot, "when do we meet?"))
			contains(t, r.Prompt(), "@Omer are you coming?", "@Claude when do we meet?")
			lacks(t, r.Prompt(), bot.User, r.Omer.LID().User, r.Omer.PN().User, r.Dana.LID().User, r.Dana.PN().User)
		})
	}
}

func TestAReplyToTheBotIsAFollowUp(t *testing.T) {
	r := ownNumber(t).Start()
	r.ModelSays("On Tuesday.")
	reply := r.ReplyTo(r.Dana.Says(r.Group, "@claude when do we meet?"))
	r.Restart()

	r.ReplyTo(r.Omer.RepliesTo(reply, "and where?"))
	contains(t, r.Prompt(), `"you":true,"text":"🤖 On Tuesday."}`+"\n</quoted_message>")
}

func TestRepliesSkipTheCooldownAndASecondQuestionDoesNot(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "bot.cooldown", "1h")
	r.Start().ModelSays("Do you mean this Tuesday?", "Then it is at eight.")
	request := r.ReplyTo(r.Dana.Says(r.Group, "@claude when on Tuesday?"))
	r.Omer.RepliesTo(request, "ok")
	r.Decides(chat.Acknowledgement)
	reply := r.ReplyTo(r.Dana.RepliesTo(request, "ok"))
	r.ReplyTo(r.Dana.RepliesTo(reply, "and where?"))
	r.Dana.Says(r.Group, "@claude who is coming?")
	r.Decides(chat.Cooldown)
}

func TestAnotherBotsAutoRepliesComeToAnEnd(t *testing.T) {
	r := ownNumber(t).Start()
	post := r.ReplyTo(r.Dana.Says(r.Group, "@claude when do we meet?"))
	for range throttle.MaxTurns + 1 {
		post = r.ReplyTo(r.Omer.RepliesTo(post, "I am away and will get back to you"))
	}
	contains(t, post.Text, "another bot", "write @Claude in a new message")
	equal(t, "reaction", r.ReactionTo(r.Omer.RepliesTo(post, "I am away and will get back to you")), "⏳")
	equal(t, "model calls", len(r.Model.Requests()), 1+throttle.MaxTurns)

	post = r.ReplyTo(r.Omer.Says(r.Group, "@claude I am a person"))
	r.ReplyTo(r.Omer.RepliesTo(post, "and where do we meet?"))
}

func TestOnlyAFreshQuestionInABacklogIsAnswered(t *testing.T) {
	r := ownNumber(t)
	r.Dana.Says(r.Group, "@claude an old question", watest.At(time.Now().Add(-6*time.Hour)))
	fresh := r.Omer.Says(r.Group, "@claude a fresh question", watest.At(time.Now().Add(-30*time.Second)))
	r.Start().ReplyTo(fresh)
	contains(t, r.Prompt(), "an old question")
	equal(t, "model calls", len(r.Model.Requests()), 1)
}

func TestOnlyCallersAreAnswered(t *testing.T) {
	r := dedicatedNumber(t)
	set(r.install, "bot.callers", []string{"+" + r.Dana.PN().User, "Omer"})
	r.Start()
	r.Omer.Says(r.Group, "@claude my name is on the list")
	r.Decides(chat.NotACaller)
	r.ReplyTo(r.Dana.Says(r.Group, "@claude my number is"))
}
