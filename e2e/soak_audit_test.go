package e2e

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/store"
	"beckon/internal/watest"
)

// answers are the posts that quote one message.
type answers struct{ replies, reminders []*watest.Post }

func answersIn(group *watest.Group) map[string]answers {
	heard := map[string]answers{}
	for _, post := range group.Posts() {
		if post.Message.GetPollCreationMessage() != nil {
			continue // pollsIn counts those.
		}
		quoted := post.Context().GetStanzaID()
		posts := heard[quoted]
		if strings.Contains(post.Text, "⏰ Reminder:") {
			posts.reminders = append(posts.reminders, post)
		} else {
			posts.replies = append(posts.replies, post)
		}
		heard[quoted] = posts
	}
	return heard
}

// pollsIn counts the bot's polls by their question.
func pollsIn(group *watest.Group) map[string]int {
	polls := map[string]int{}
	for _, post := range group.Posts() {
		if poll := post.Message.GetPollCreationMessage(); poll != nil {
			polls[poll.GetName()]++
		}
	}
	return polls
}

// count is how often the replies have a text.
func (a answers) count(text string) (times int) {
	for _, reply := range a.replies {
		times += strings.Count(reply.Text, text)
	}
	return times
}

// confirms reports whether the bot promised a reminder.
func (a answers) confirms(r *remark) bool {
	return r.intent == reminding && len(a.replies) > 0 && strings.Contains(a.replies[0].Text, r.tag)
}

// pendingReminders counts the reminders by their text.
func (s *soak) pendingReminders() map[string]int {
	pending := map[string]int{}
	for _, reminder := range s.Reminders() {
		pending[reminder.Text]++
	}
	return pending
}

// savedNotes counts the notes by their text.
func (s *soak) savedNotes() map[string]int {
	saved := map[string]int{}
	for _, note := range report[[]control.Note](s.install, "notes", "list", "--json")[0] {
		saved[note.Text]++
	}
	return saved
}

// audit judges a soak by the wire and the command line. Only reactions and erased bytes are read from the files.
func (s *soak) audit() {
	outcomes := map[chat.Reason]int{}
	var repeats, reminders, acted int
	for _, group := range s.groups() {
		said, heard := s.saidIn(group), answersIn(group)
		s.auditHistory(group, said)
		s.auditOutcomes(group, said, heard, outcomes)
		s.auditLimits(group, said, heard)
		acted += s.auditEffects(group, said, heard)
		repeats += s.auditRepeats(group)
		for _, posts := range heard {
			reminders += len(posts.reminders)
		}
	}
	notes, reactions, erased := s.auditNotes(), s.auditReactions(), s.auditErasures()
	equal(s.t, "reminders still waiting, which only the model set", len(s.Reminders()), acted)
	s.t.Logf("%d messages, %d logins, %d model calls, %d repeated sends; outcomes: %v",
		len(s.said), len(s.WhatsApp.Logins()), len(s.Model.Requests()), repeats, outcomes)
	s.t.Logf("%d reminders, %d questions with effects, %d notes, %d of %d reactions standing; erased: %v",
		reminders, acted, notes, reactions, len(s.reactions), erased)
	for _, reason := range []chat.Reason{chat.Answered, chat.HourlyCap, chat.DailyCap} {
		equal(s.t, "the soak came to "+string(reason), outcomes[reason] > 0, true)
	}
	for _, fate := range []fate{deleted, edited, forgotten} {
		equal(s.t, "the soak came to a message that was "+string(fate), erased[fate] > 0, true)
	}
	equal(s.t, "the soak came to a reminder", reminders > 0, true)
	equal(s.t, "the soak came to an effect of the model's", acted > 0, true)
	equal(s.t, "the soak came to a note", notes > 0, true)
	equal(s.t, "the soak came to a reaction", reactions > 0, true)
}

// auditEffects checks that a question on which the model acted left its reminder, its poll and one confirmation,
// or else none of them. It counts those that left all. auditErasures checks the questions that were erased.
func (s *soak) auditEffects(group *watest.Group, said []*remark, heard map[string]answers) (acted int) {
	pending, polls := s.pendingReminders(), pollsIn(group)
	for _, r := range said {
		if r.intent != acting || r.fate != kept {
			continue
		}
		confirmations, reminders := heard[r.ID].count(reminderText(r.tag)), pending[reminderText(r.tag)]
		if confirmations > 1 || reminders != confirmations || polls[pollQuestion(r.tag)] != confirmations {
			s.t.Errorf("%q left %d reminders, %d polls and %d confirmations", r.Text, reminders, polls[pollQuestion(r.tag)], confirmations)
		}
		acted += confirmations
	}
	return acted
}

// auditNotes checks that each note was saved once and confirmed once, and counts them. A note of the model's may
// have neither, since its call can fail.
func (s *soak) auditNotes() (count int) {
	saved, heard := s.savedNotes(), answersIn(s.open)
	for _, r := range s.saidIn(s.open) {
		if r.fate != kept || (r.intent != teaching && r.intent != dictating) {
			continue
		}
		notes, confirmations := saved[noteText(r.tag)], heard[r.ID].count("Note saved")
		if notes > 1 || notes != confirmations || (r.intent == dictating && notes == 0) {
			s.t.Errorf("%q left %d notes and %d confirmations", r.Text, notes, confirmations)
		}
		count += notes
	}
	return count
}

// auditReactions checks that the stored reactions are each member's last to each message, and counts them.
func (s *soak) auditReactions() int {
	type standing struct{ message, member, emoji string }
	wanted := map[standing]int{}
	for _, r := range s.reactions {
		if r.emoji != "" && !r.isErased && r.target.fate == kept {
			wanted[standing{r.target.ID, r.member.Name(), r.emoji}] = 1
		}
	}
	stored := map[standing]int{}
	s.Change(func(tx *store.Tx) error {
		ctx := s.t.Context()
		group, _, err := tx.FindGroup(ctx, s.open.Name(), chat.Address(s.open.JID().String()))
		must(s.t, err)
		messages, err := tx.MessagesSince(ctx, group.ID, 0, math.MaxInt32)
		must(s.t, err)
		for _, message := range messages {
			responses, err := tx.ResponsesTo(ctx, []store.Message{message})
			must(s.t, err)
			for _, response := range responses {
				stored[standing{message.ExternalID, response.Member.Name, response.Text}]++
			}
		}
		return nil
	})
	for reaction := range wanted {
		equal(s.t, fmt.Sprint("stored copies of the reaction ", reaction), stored[reaction], 1)
	}
	for reaction := range stored {
		equal(s.t, fmt.Sprint("members who stand by the stored reaction ", reaction), wanted[reaction], 1)
	}
	return len(wanted)
}

// auditErasures checks that erased words are in no file and in no later prompt, and that their message had no
// effect twice before it went. It counts the messages by their fate.
func (s *soak) auditErasures() map[fate]int {
	equal(s.t, "files with erased words", s.FilesHolding(erasedMark), "")
	lastShown, erasedTag := map[string]int{}, regexp.MustCompile(erasedMark+`\d+x`)
	for i, request := range s.Model.Requests() {
		for _, tag := range erasedTag.FindAllString(request.Body, -1) {
			lastShown[tag] = i
		}
	}
	erased, heard, polls := map[fate]int{}, answersIn(s.open), pollsIn(s.open)
	for _, r := range s.said {
		if r.fate == kept {
			continue
		}
		erased[r.fate]++
		if call, wasShown := lastShown[r.tag]; wasShown && call >= r.callsBeforeErasure {
			s.t.Errorf("%q was %s before model call %d, and was in call %d", r.Text, r.fate, r.callsBeforeErasure, call)
		}
		if posts := heard[r.ID]; len(posts.replies) > 1 || len(posts.reminders) > 1 || polls[pollQuestion(r.tag)] > 1 {
			s.t.Errorf("%q had %d replies, %d reminders and %d polls before it was %s",
				r.Text, len(posts.replies), len(posts.reminders), polls[pollQuestion(r.tag)], r.fate)
		}
	}
	return erased
}

// auditHistory checks that the history has each message that stands once, and nothing else.
func (s *soak) auditHistory(group *watest.Group, said []*remark) {
	wanted := map[string]int{s.people[0].Name() + ": " + lastWords: 1}
	for _, r := range said {
		if r.fate == kept || r.fate == edited {
			wanted[r.Sender.Name()+": "+r.finalText()] = 1
		}
	}
	stored, polls := map[string]int{}, map[string]int{}
	for _, line := range report[control.Line](s.install, "export", "--group", group.Name()) {
		if line.Kind == chat.KindPoll {
			question, _, _ := strings.Cut(line.Text, "\n")
			polls[question]++
		} else {
			stored[line.Sender+": "+line.Text]++
		}
	}
	for line := range wanted {
		equal(s.t, "stored copies of "+line, stored[line], 1)
	}
	for line := range stored {
		equal(s.t, "messages that stand and read "+line, wanted[line], 1)
	}
	posted := pollsIn(group)
	for _, r := range said {
		question := pollQuestion(r.tag)
		switch r.fate {
		case forgotten:
			equal(s.t, "stored copies of the forgotten "+question, polls[question], 0)
		case deleted:
			// A poll that was on its way when its request was deleted may be posted and not stored.
			equal(s.t, question+" is stored no more often than it was posted", polls[question] <= posted[question], true)
		default:
			equal(s.t, "stored copies of "+question, polls[question], posted[question])
		}
	}
}

func (s *soak) auditOutcomes(group *watest.Group, said []*remark, heard map[string]answers, outcomes map[chat.Reason]int) {
	decided := map[string][]chat.Reason{}
	for _, d := range report[[]control.Decision](s.install, "why", "--all", "--json", "--limit", "10000", "--group", group.Name())[0] {
		decided[d.Text] = append(decided[d.Text], d.Reason)
	}
	for _, r := range said {
		if r.fate != kept {
			continue
		}
		if len(decided[r.Text]) != 1 {
			s.t.Errorf("%q has the decisions %v", r.Text, decided[r.Text])
			continue
		}
		reason, posts := decided[r.Text][0], heard[r.ID]
		outcomes[reason]++
		var replies, reminders int
		var fits bool
		switch reason {
		case chat.NotCalled:
			fits = r.intent == chatting
		case chat.Stale:
			fits = r.intent == askingLate
		case chat.Answered, chat.ModelFailed:
			fits, replies = r.intent.isQuestion(), 1
		case chat.Command:
			fits, replies = r.intent == dictating, 1
		case chat.GaveUp:
			fits = r.intent.isQuestion()
		case chat.HourlyCap:
			fits = group == s.hourly
		case chat.DailyCap:
			fits = group == s.daily
		case chat.Cooldown, chat.QueueFull:
			fits = group == s.cooling
		default:
		}
		if r.intent == reminding && reason == chat.Answered {
			reminders = 1
		}
		if !fits || len(posts.replies) != replies || len(posts.reminders) != reminders {
			s.t.Errorf("%q in %s ended as %s, with %d replies and %d reminders", r.Text, group.Name(), reason, len(posts.replies), len(posts.reminders))
		}
	}
}

func (s *soak) auditLimits(group *watest.Group, said []*remark, heard map[string]answers) {
	answered, last := 0, map[*watest.Member]time.Time{}
	for _, r := range said {
		if len(heard[r.ID].replies) == 0 {
			continue
		}
		answered++
		if group == s.cooling && r.intent == asking {
			asked := r.Time.Truncate(time.Second)
			equal(s.t, "the cooldown held before "+r.Text, asked.Sub(last[r.Sender]) >= soakCooldown, true)
			last[r.Sender] = asked
		}
	}
	if (group == s.hourly || group == s.daily) && answered > s.cap {
		s.t.Errorf("%s had %d replies under a cap of %d", group.Name(), answered, s.cap)
	}
}

// auditRepeats counts the sends that were repeated, none of which may differ from the first.
func (s *soak) auditRepeats(group *watest.Group) int {
	first, stanzas := map[string]string{}, group.Stanzas()
	for _, post := range stanzas {
		if text, seen := first[post.ID]; seen {
			equal(s.t, "the repeat of "+post.ID, post.Text, text)
		}
		first[post.ID] = post.Text
	}
	return len(stanzas) - len(first)
}
