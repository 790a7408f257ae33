package whatsapp

import (
	"bytes"
	"errors"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/watest"
)

func TestCommentsAndReactionsAreSealed(t *testing.T) {
	for name, options := range map[string][]watest.GroupOption{"by LID": nil, "by number": {watest.PhoneAddressed()}} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			omer := r.srv.NewMember("Omer", "15550100003")
			admins := watest.Admins(r.dana, r.srv.Phone())
			options := append(options, watest.Announcements(), admins, watest.Members(omer))
			news := r.srv.NewGroup("News", options...)
			r.pair().run()
			announcement := r.dana.Says(news, "We meet on Friday")
			heard := next(t, r.messages)
			omer.CommentsOn(announcement, "when?")
			comment := next(t, r.messages)
			if comment.Text != "when?" || comment.Under.ID != announcement.ID ||
				!comment.Under.Author.Is(heard.Sender) {
				t.Fatalf("heard %+v", comment)
			}

			out := outgoing(addressOf(news))
			out.Under = comment.Under
			r.must(r.link.Send(t.Context(), out))
			if post := news.Next(); post.Under != announcement.ID || post.Text != out.Text {
				t.Errorf("posted %v under %q", post.Message, post.Under)
			}
			for _, target := range []chat.Message{heard, comment} {
				out := outgoing(addressOf(news))
				out.Text, out.Reaction, out.Quote = "⏳", true, chat.Ref{ID: target.ID, Author: target.Sender}
				r.must(r.link.Send(t.Context(), out))
				post := news.Next()
				reaction := post.Message.GetReactionMessage()
				if !post.Sealed || reaction.GetText() != "⏳" || reaction.GetKey().GetID() != target.ID {
					t.Errorf("sealed: %v; reaction to %q: %v", post.Sealed, target.Text, reaction)
				}
			}
		})
	}
}

func TestWithoutTheSecretNothingIsReadOrSent(t *testing.T) {
	r := newRig(t)
	news := r.srv.NewGroup("News", watest.Announcements(), watest.Admins(r.dana, r.srv.Phone()))
	old := r.dana.Says(news, "from before the link")
	r.pair().run()
	r.dana.CommentsOn(old, "@claude when?")
	if got := next(t, r.messages); got.Action != chat.UnreadableComment || got.Text != "" {
		t.Errorf("heard %+v", got)
	}
	unknown := chat.Ref{ID: old.ID, Author: personOf(r.dana)}
	comment, reaction := outgoing(addressOf(news)), outgoing(addressOf(news))
	comment.Under = unknown
	reaction.Reaction, reaction.Quote = true, unknown
	for _, out := range []chat.Outgoing{comment, reaction} {
		if err := r.link.Send(t.Context(), out); !errors.Is(err, chat.ErrNoSecret) {
			t.Errorf("got %v", err)
		}
	}
	if stanzas := news.Stanzas(); len(stanzas) != 0 {
		t.Errorf("sent %v", stanzas[0].Message)
	}
}

func TestCommentsOnARetriedPostCanBeRead(t *testing.T) {
	r := newRig(t)
	news := r.srv.NewGroup("News", watest.Announcements(), watest.Admins(r.srv.Phone()), watest.Members(r.dana))
	r.pair().run()
	out := outgoing(addressOf(news))
	r.srv.RefuseNextSend(500)
	if err := r.link.Send(t.Context(), out); !errors.Is(err, chat.RefusalCode(500)) {
		t.Fatalf("got %v", err)
	}
	r.must(r.link.Send(t.Context(), out))
	if attempts := news.Stanzas(); !bytes.Equal(attempts[0].Secret(), attempts[1].Secret()) {
		t.Fatal("the retry has another secret")
	}
	r.dana.CommentsOn(news.Next(), "good")
	r.hears("good")
}
