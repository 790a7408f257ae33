package answer

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/gap"
	"beckon/internal/store"
)

// newGapRig is a bot on a dedicated number with no model, for which every question about an empty history is a gap.
func newGapRig(t *testing.T) *rig {
	return newRig(t, "[whatsapp]", "own_number = false", "[model]", `backend = "none"`)
}

// asksInVain asks a question, and lets the bot reply.
func (r *rig) asksInVain(sender chat.Person, text string) chat.Message {
	question := r.saysAs(sender, "@claude "+text)
	r.run()
	return question
}

func (r *rig) reactsTo(post chat.Outgoing, sender chat.Person, emoji string) {
	reaction := r.message(emoji)
	reaction.Sender = sender
	reaction.Action = chat.React
	reaction.Target = chat.Ref{ID: post.ID}
	r.receive(reaction)
}

// openGaps writes each gap as its number, its askers and its wordings.
func (r *rig) openGaps() string {
	groups, err := control.StoredGroups(r.t.Context(), r.DB.Reader, r.Outbox.Settings.Current())
	r.must(err)
	gaps, err := control.Gaps(r.t.Context(), r.DB.Reader, groups...)
	r.must(err)
	var lines []string
	for _, g := range gaps {
		lines = append(lines, fmt.Sprintf("%d by %d: %s", g.ID, g.Askers, strings.Join(g.Questions, " / ")))
	}
	return strings.Join(lines, "\n")
}

// queueReportAfter lets time pass, and then has the reporter look.
func (r *rig) queueReportAfter(wait time.Duration) {
	r.clock.Advance(wait)
	_, err := gap.Reporter{Outbox: r.Outbox}.Work(r.t.Context())
	r.must(err)
}

// reportsAfter is queueReportAfter, and returns what is then sent.
func (r *rig) reportsAfter(wait time.Duration) []chat.Outgoing {
	r.queueReportAfter(wait)
	return r.run()
}

func (r *rig) report() chat.Outgoing {
	r.t.Helper()
	r.queueReportAfter(10 * time.Minute)
	return r.onlyPost()
}

// repliesDirectly has the owner reply to a post in their direct chat, and returns the bot's response.
func (r *rig) repliesDirectly(post chat.Outgoing, text string) chat.Outgoing {
	r.t.Helper()
	reply := r.toBot(text)
	reply.Quote = chat.Ref{ID: post.ID}
	r.receive(reply)
	r.receive(reply) // A second delivery must change nothing.
	return r.onlyPost()
}

func (r *rig) notesOf(group chat.GroupID) string {
	notes, err := r.DB.Lessons(r.t.Context(), group, store.LessonNote)
	r.must(err)
	var lines []string
	for _, n := range notes {
		lines = append(lines, n.Title+" | "+n.Text)
	}
	return strings.Join(lines, "\n")
}

func (r *rig) isRetracted(post chat.Outgoing) bool {
	due, err := r.DB.Unscrubbed(r.t.Context())
	r.must(err)
	return slices.Contains(due.Posts, post.ID)
}
