package chatexport

import (
	"slices"

	"beckon/internal/chat"
)

// tally fills in a File's counts and lists.
type tally struct {
	file       *File
	seen       map[chat.Person]bool
	selfChosen map[string]bool
	underTitle Lines
}

// add counts one record, and notes a sender who is new.
func (t *tally) add(r judgedRecord) {
	f := t.file
	if r.verdict != isMessage {
		f.Notices++
		f.clues.add(r)
		if change, found := r.timerChange(); found && change.lifetime > 0 && !r.undated {
			f.Timers.add(r.line)
		}
		if r.verdict == isDoubtful {
			f.Doubtful.add(r.line)
		}
		if r.verdict == isUnderTitle {
			t.underTitle.add(r.line)
		}
		return
	}
	f.Count++
	f.Pasted.addAll(r.pasted)
	sender := r.entry.Sender
	if !t.seen[sender] {
		t.seen[sender] = true
		f.Senders = append(f.Senders, sender)
	}
	if r.selfChosen && !sender.HasAccount() && !t.selfChosen[sender.Name] {
		t.selfChosen[sender.Name] = true
		f.SelfChosen = append(f.SelfChosen, sender.Name)
	}
}

// finish adds the notices under the title to the doubtful ones, if the title turned out to be a sender's name too.
func (t *tally) finish() {
	f := t.file
	if t.seen[personOf(f.habits.title)] {
		f.Doubtful.addAll(t.underTitle)
		slices.Sort(f.Doubtful.Numbers)
	}
}
