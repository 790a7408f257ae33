package whatsapp

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/watest"
)

func outgoing(to chat.Address) chat.Outgoing {
	return chat.Outgoing{Chat: to, ID: chat.NewOutgoingID(), Text: "Tuesday"}
}

func TestSendQuotesInTheChatsAddressingForm(t *testing.T) {
	r := newRig(t)
	old := r.srv.NewGroup("Old", watest.Members(r.dana), watest.PhoneAddressed())
	r.pair()
	for _, c := range []watest.Chat{r.club, old, r.dana.Direct()} {
		r.dana.Says(c, "when?")
		question := next(t, r.messages)
		out := outgoing(question.Chat)
		out.Quote, out.QuoteText, out.Lifetime = chat.Ref{ID: question.ID,
			Author: personOf(r.dana)}, "when?", 24*time.Hour
		r.must(r.link.Send(t.Context(), out))

		post, author := c.Next(), c.Address(r.dana).String()
		quote := post.Context()
		if post.ID != out.ID || post.Text != "Tuesday" || quote.GetExpiration() != 86400 ||
			quote.GetStanzaID() != question.ID || quote.GetParticipant() != author ||
			quote.GetQuotedMessage().GetConversation() != "when?" {
			t.Errorf("in %s: %v", c.JID(), post.Message)
		}

		out.ID, out.Text, out.Reaction = chat.NewOutgoingID(), "⏳", true
		r.must(r.link.Send(t.Context(), out))
		reaction := c.Next().Message.GetReactionMessage()
		key := reaction.GetKey()
		if reaction.GetText() != "⏳" || key.GetID() != question.ID || key.GetFromMe() || question.Chat.IsGroup() &&
			key.GetParticipant() != author {
			t.Errorf("in %s: %v", c.JID(), reaction)
		}
	}
}

func TestSendToTheSelfChat(t *testing.T) {
	r := newRig(t).pair()
	r.must(r.link.Send(t.Context(), outgoing(chat.PhoneAddress(watest.AccountNumber))))
	if post := r.srv.Phone().Direct().Next(); post.Text != "Tuesday" {
		t.Errorf("got %v", post.Message)
	}
}

func TestSendTellsRefusalFromMisfortune(t *testing.T) {
	r := newRig(t)
	elsewhere := r.srv.NewGroup("Elsewhere", watest.Members(r.dana), watest.WithoutAccount())
	check := func(what string, out chat.Outgoing, refused bool) {
		t.Helper()
		if err := r.link.Send(t.Context(), out); err == nil || errors.Is(err, chat.ErrRefused) != refused {
			t.Errorf("%s: got %v", what, err)
		}
	}
	club := addressOf(r.club)
	check("offline", outgoing(club), false)
	r.pair()
	check("a status update", outgoing("status@broadcast"), true)
	check("not a member", outgoing(addressOf(elsewhere)), true)
	check("no ID", chat.Outgoing{Chat: club, Text: "x"}, true)
	check("no text", chat.Outgoing{Chat: club, ID: "A"}, true)
	check("a reaction to nothing", chat.Outgoing{Chat: club, ID: "A", Text: "x", Reaction: true}, true)
	for code, refused := range map[int]bool{403: true, 479: true, 429: false, 500: false} {
		r.srv.RefuseNextSend(code)
		check(fmt.Sprint(code), outgoing(club), refused)
	}
}

func TestSendHasADeadline(t *testing.T) {
	r := newRig(t, func(t *timing) { t.send = 300 * time.Millisecond }).pair()
	defer r.srv.HoldAcks()()
	err := next(t, inBackground(func() error { return r.link.Send(t.Context(), outgoing(addressOf(r.club))) }))
	if err == nil || errors.Is(err, chat.ErrRefused) {
		t.Errorf("got %v", err)
	}
}

func TestSendSurvivesACutAndARestart(t *testing.T) {
	r := newRig(t).pair()
	r.run()
	r.srv.CutBeforeNextAck()
	out := outgoing(addressOf(r.club))
	if err := r.link.Send(t.Context(), out); err != nil {
		r.awaitState(chat.LinkConnected)
		r.must(r.link.Send(t.Context(), out))
	}
	if posts := r.club.Posts(); len(posts) != 1 {
		t.Errorf("%d posts", len(posts))
	}
	r.restart()
	r.run()
	if again := r.dana.RequestsRetry(r.club.Next()); again.Text != out.Text {
		t.Errorf("a member who could not decrypt it got %v", again.Message)
	}
}

func TestSendingDoesNotSpoilDecryption(t *testing.T) {
	r := newRig(t).pair()
	const burst = 40
	replied := inBackground(func() (err error) {
		for range burst {
			err = errors.Join(err, r.link.Send(t.Context(), outgoing(addressOf(r.club))))
		}
		return err
	})
	for i := range burst {
		r.dana.Says(r.club, fmt.Sprint(i))
	}
	for i := range burst {
		r.hears(fmt.Sprint(i))
	}
	r.must(next(t, replied))
}
