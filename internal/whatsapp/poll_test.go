package whatsapp

import (
	"slices"
	"testing"

	"beckon/internal/chat"
)

func TestVotesCountAfterAPollIsSentTwice(t *testing.T) {
	r := newRig(t).pair()
	out := outgoing(addressOf(r.club))
	out.Poll = chat.Poll{Question: "When?", Options: []string{"Mon", "Tue"}}
	r.must(r.link.Send(t.Context(), out))
	post := r.club.Next()
	if poll := post.Message.GetPollCreationMessage(); describePoll(poll) != "When?\n- Mon\n- Tue" ||
		poll.GetSelectableOptionsCount() != 1 {
		t.Fatalf("got %v", post.Message)
	}
	r.must(r.link.Send(t.Context(), out))
	r.dana.Votes(r.dana.RequestsRetry(post), "Tue")
	vote := next(t, r.messages)
	if vote.Action != chat.Vote || vote.Target.ID != out.ID ||
		!slices.Equal(vote.Choices, []string{chat.Choice("Tue")}) {
		t.Errorf("got %+v", vote)
	}
}

func TestSendMentionsByAddress(t *testing.T) {
	r := newRig(t).pair()
	out := outgoing(addressOf(r.club))
	out.Text, out.Mention = "@Dana, the cake", personOf(r.dana)
	r.must(r.link.Send(t.Context(), out))
	post, dana := r.club.Next(), r.club.Address(r.dana)
	if post.Text != "@"+dana.User+", the cake" ||
		!slices.Equal(post.Context().GetMentionedJID(), []string{dana.String()}) {
		t.Errorf("got %v", post.Message)
	}
}
