package e2e

import (
	"fmt"
	"slices"
	"strings"

	"beckon/internal/watest"
)

// erasedMark starts the tag of each message that is to be erased, so that one search of the files finds any of them.
const erasedMark = "zqxjvkw"

// fate is what will have become of a message by the end of the soak. It is drawn as the message is written.
type fate string

const (
	kept    fate = "kept"
	deleted fate = "deleted"
	edited  fate = "edited"
	// forgotten is the fate of all that a leaver writes.
	forgotten fate = "forgotten"
)

func (s *soak) drawFate(intent intent) fate {
	switch luck := s.random.IntN(100); {
	case luck < 20:
		return deleted
	case luck < 35 && intent == chatting:
		return edited
	}
	return kept
}

// finalText is a message's text after any edit.
func (r *remark) finalText() string { return strings.Replace(r.Text, erasedMark, "n", 1) }

func (s *soak) newLeaver() *watest.Member {
	s.leavers++
	leaver := s.WhatsApp.NewMember(fmt.Sprint("Leaver ", s.leavers), fmt.Sprintf("1555040%04d", s.leavers))
	s.open.Add(leaver)
	s.speak(leaver, s.open, chatting, forgotten)
	return leaver
}

// toErase returns the messages that their authors have yet to delete or edit.
func (s *soak) toErase() []*remark {
	return slices.DeleteFunc(slices.Clone(s.said), func(r *remark) bool {
		return r.erasure != nil || r.fate == kept || r.fate == forgotten
	})
}

// eraseOne deletes or edits a message. The bot may be answering it, or may not have taken it in yet.
func (s *soak) eraseOne() *watest.Sent {
	waiting := s.toErase()
	if len(waiting) == 0 {
		return s.speak(s.anyone(), s.open, chatting, deleted)
	}
	r := waiting[s.random.IntN(len(waiting))]
	if r.fate == edited {
		r.erasure = r.Sender.Edits(r.Sent, r.finalText(), watest.EditWrapped)
	} else {
		r.erasure = r.Sender.Revokes(r.Sent)
	}
	return r.erasure
}

// resendErased sends an erased message again, as a phone does when it is asked to.
func (s *soak) resendErased() *watest.Sent {
	erased := slices.DeleteFunc(slices.Clone(s.said), func(r *remark) bool { return r.erasure == nil })
	if len(erased) == 0 {
		return s.eraseOne()
	}
	r := erased[s.random.IntN(len(erased))]
	r.Resend()
	return r.Sent
}

// forgetLeaver has the leaver ask to be forgotten. The bot must be taking messages in.
func (s *soak) forgetLeaver() *watest.Sent {
	s.leaver.Says(s.open, "!forget me").WaitConfirmed()
	confirmation := s.leaver.Says(s.open, "!yes")
	for _, r := range s.said {
		if r.Sender == s.leaver {
			r.erasure = confirmation
		}
	}
	for _, r := range s.reactions {
		if r.member == s.leaver {
			r.isErased = true
		}
	}
	return confirmation
}

// recordErasures notes which erasures the bot has confirmed. Call it only while no model call is being prepared.
func (s *soak) recordErasures() {
	calls := len(s.Model.Requests())
	for _, r := range s.said {
		if !r.isErased && r.erasure != nil && r.erasure.Confirmed() {
			r.isErased, r.callsBeforeErasure = true, calls
		}
	}
}

// eraseTheRest carries out the fates that are left, and then sends every erased message again.
func (s *soak) eraseTheRest() {
	for range s.toErase() {
		s.eraseOne()
	}
	s.forgetLeaver()
	s.WhatsApp.WaitAllConfirmed()
	for _, r := range s.said {
		if r.fate != kept {
			r.Resend()
		}
	}
	s.WhatsApp.WaitAllConfirmed()
}
