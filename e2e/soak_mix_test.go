package e2e

import (
	"fmt"
	"slices"
	"time"

	"beckon/internal/watest"
)

// intent is what a member means by a message.
type intent int

const (
	chatting intent = iota
	asking
	askingLate
	reminding
	// acting is a question on which the model sets a reminder and posts a poll through its tools.
	acting
	// teaching is a question on which the model saves a note.
	teaching
	// dictating is the command that saves a note.
	dictating
)

// isQuestion reports whether the bot should queue a message for an answer.
func (i intent) isQuestion() bool {
	return i == asking || i == reminding || i == acting || i == teaching
}

type remark struct {
	*watest.Sent
	intent intent
	// tag is in no other message.
	tag  string
	fate fate
	// erasure is the message that carries out the fate, once it has been sent.
	erasure *watest.Sent
	// isErased means that the bot has confirmed the erasure. The model had been called callsBeforeErasure times.
	isErased           bool
	callsBeforeErasure int
}

// reaction is a member's last reaction to a message. An empty emoji withdrew the one before.
type reaction struct {
	member   *watest.Member
	target   *remark
	emoji    string
	sent     time.Time
	isErased bool
}

func (s *soak) anyone() *watest.Member { return s.people[s.random.IntN(len(s.people))] }

func (s *soak) saidIn(group *watest.Group) []*remark {
	return slices.DeleteFunc(slices.Clone(s.said), func(r *remark) bool { return r.Chat != group })
}

// act has a member send something, and returns it. It may wait for a bot that isHeard.
func (s *soak) act(isHeard bool) *watest.Sent {
	switch luck := s.random.IntN(200); {
	case luck < 80:
		limited := []*watest.Group{s.hourly, s.daily, s.cooling}[s.random.IntN(3)]
		return s.speak(s.anyone(), limited, s.drawIntent(limited), kept)
	case luck < 104:
		return s.react()
	case luck < 124:
		return s.eraseOne()
	case luck < 128:
		return s.resendErased()
	case luck < 136:
		return s.speak(s.leaver, s.open, s.drawIntent(s.open), forgotten)
	case luck < 137 && isHeard:
		confirmation := s.forgetLeaver()
		s.leaver = s.newLeaver()
		return confirmation
	}
	intent := s.drawIntent(s.open)
	return s.speak(s.anyone(), s.open, intent, s.drawFate(intent))
}

func (s *soak) drawIntent(group *watest.Group) intent {
	switch luck := s.random.IntN(100); {
	case luck < 10:
		return asking
	case luck < 11:
		return askingLate
	case luck < 16:
		return reminding
	case luck < 24:
		return acting
	case luck < 28 && group == s.open:
		return teaching
	case luck < 31 && group == s.open:
		return dictating
	}
	return chatting
}

func (s *soak) speak(member *watest.Member, group *watest.Group, intent intent, fate fate) *watest.Sent {
	r := &remark{intent: intent, fate: fate, tag: fmt.Sprintf("n%dx", len(s.said))}
	if fate != kept {
		r.tag = fmt.Sprintf("%s%dx", erasedMark, len(s.said))
	}
	switch intent {
	case chatting:
		r.Sent = member.Says(group, "some talk of "+r.tag)
	case asking:
		r.Sent = member.Says(group, "@claude what about "+r.tag+"?")
	case askingLate:
		r.Sent = member.Says(group, "@claude what about "+r.tag+"?", ago(time.Hour))
	case reminding:
		r.Sent = member.Says(group, "@claude remind us in 2 minutes to fetch "+r.tag, ago(119*time.Second))
	case acting:
		r.Sent = member.Says(group, "@claude could you sort out "+r.tag+"?")
	case teaching:
		r.Sent = member.Says(group, "@claude bear in mind that "+noteText(r.tag))
	case dictating:
		r.Sent = member.Says(group, "!remember "+r.tag+": "+noteText(r.tag))
	}
	s.said = append(s.said, r)
	return r.Sent
}

// react adds a reaction in the open group, or changes or withdraws a recent one.
func (s *soak) react() *watest.Sent {
	const recent = 10
	targets := slices.DeleteFunc(s.saidIn(s.open), func(r *remark) bool { return r.intent != chatting || r.fate == edited })
	if len(targets) == 0 {
		return s.speak(s.anyone(), s.open, chatting, kept)
	}
	member, target := s.anyone(), targets[len(targets)-1-s.random.IntN(min(recent, len(targets)))]
	switch luck := s.random.IntN(10); {
	case luck < 1:
		member = s.leaver
	case luck < 5 && len(s.reactions) > 0:
		earlier := s.reactions[len(s.reactions)-1-s.random.IntN(min(recent, len(s.reactions)))]
		if !earlier.isErased {
			member, target = earlier.member, earlier.target
		}
	}
	i := slices.IndexFunc(s.reactions, func(r *reaction) bool { return r.member == member && r.target == target })
	if i < 0 {
		i = len(s.reactions)
		s.reactions = append(s.reactions, &reaction{member: member, target: target})
	}
	r := s.reactions[i]
	// The sender's clock orders a member's reactions, and it counts in milliseconds.
	<-time.After(time.Until(r.sent.Add(2 * time.Millisecond)))
	r.emoji = []string{"👍", "🎉", "😂", ""}[s.random.IntN(4)]
	sent := member.Reacts(target.Sent, r.emoji)
	r.sent = time.Now()
	return sent
}
