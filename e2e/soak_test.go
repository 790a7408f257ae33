package e2e

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"beckon/internal/store"
	"beckon/internal/watest"
)

const (
	soakCooldown = 5 * time.Second

	lastWords = "@claude is that all?"
)

type soakSize struct {
	messages, members, kills, cap int
	// failures and stalls are how many of 1,000 model calls end that way. The bot only waits after either.
	failures, stalls int
}

// readSoakSize reads BECKON_SOAK, which is empty, "full" or a number of kills.
func readSoakSize(t *testing.T) soakSize {
	setting := os.Getenv("BECKON_SOAK")
	switch setting {
	case "":
		return soakSize{messages: 400, members: 10, kills: 10, cap: 4, failures: 30, stalls: 10}
	case "full":
		return soakSize{messages: 5000, members: 50, kills: 100, cap: 50, failures: 100, stalls: 60}
	}
	const fewest, most, messagesForEachKill = 30, 1000, 12
	kills, err := strconv.Atoi(setting)
	if err != nil || kills < fewest || kills > most {
		t.Fatalf(`BECKON_SOAK is %q; give "full", or a number of kills from %d to %d`, setting, fewest, most)
	}
	return soakSize{
		messages: kills * messagesForEachKill, members: 10, kills: kills, cap: kills / 10, failures: 10, stalls: 2,
	}
}

// soak is four busy groups: one with an hourly cap, one with a daily cap, one with a cooldown, and an open one.
// The open one has no limits, so most of the bot's work is there.
type soak struct {
	*room
	soakSize
	random                       *rand.Rand
	hourly, daily, cooling, open *watest.Group
	people                       []*watest.Member
	// leaver is the next member who will ask to be forgotten.
	leaver    *watest.Member
	leavers   int
	said      []*remark
	reactions []*reaction
	// busyKills counts the kills that left a message or a question unfinished.
	busyKills int
	// lifeline is inherited by every process that a bot starts, so its other end closes with the last.
	lifeline *os.File
}

// TestSoak is short unless BECKON_SOAK is set. BECKON_SOAK_SEED picks other messages and faults;
// where a kill lands is up to the scheduler.
func TestSoak(t *testing.T) {
	seed, err := strconv.ParseUint(cmp.Or(os.Getenv("BECKON_SOAK_SEED"), "1"), 10, 64)
	must(t, err)
	s := newSoak(t, readSoakSize(t), seed)
	survivors, lifeline, err := os.Pipe()
	must(t, err)
	defer survivors.Close()
	s.lifeline = lifeline

	lift := s.limit()
	began := time.Now()
	for kill := range s.kills {
		s.liveAndDie(s.messages / s.kills)
		// On PostgreSQL the next bot would idle until the dead one's leases ran out. One in ten still does.
		if s.Database != "" && kill%10 > 0 {
			s.Change(func(tx *store.Tx) error { return tx.ReleaseQuestions(t.Context()) })
		}
	}
	t.Logf("%d kills, %d of them with work unfinished, %v for each",
		s.kills, s.busyKills, (time.Since(began) / time.Duration(s.kills)).Round(time.Millisecond))
	s.launch()
	s.WhatsApp.WaitAllConfirmed()
	s.eraseTheRest()
	lift()
	s.settle()
	s.Stop()
	s.recordErasures()

	must(t, lifeline.Close())
	must(t, survivors.SetReadDeadline(time.Now().Add(patience)))
	if _, err := io.ReadAll(survivors); err != nil {
		t.Errorf("a child process outlived its bot: %v", err)
	}
	s.audit()
}

func newSoak(t *testing.T, size soakSize, seed uint64) *soak {
	s := &soak{room: ownNumberOnDisk(t), soakSize: size, random: rand.New(rand.NewPCG(seed, 0))}
	for i := range size.members {
		s.people = append(s.people, s.WhatsApp.NewMember(fmt.Sprintf("Member %d", i), fmt.Sprintf("1555030%04d", i)))
	}
	group := func(name string) *watest.Group {
		group := s.WhatsApp.NewGroup(name, watest.Members(s.people...))
		s.List(group)
		return group
	}
	s.hourly, s.daily, s.cooling = group("Hourly"), group("Daily"), group("Cooling")
	s.open = group("Open")
	// It is about noon there, so the daily cap won't begin anew.
	set(s.install, "timezone", fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12))
	set(s.install, "bot.hourly_cap", 0)
	set(s.install, "bot.max_pending", 1000)
	set(s.install, "bot.max_reminders", 1000)
	set(s.install, "model.timeout", "2s")
	set(s.install, "model.concurrency", 2)

	s.Model.Default(soakModel(seed, size))
	s.leaver = s.newLeaver()
	return s
}

func (s *soak) groups() []*watest.Group { return []*watest.Group{s.hourly, s.daily, s.cooling, s.open} }

// limit gives each group its limit, until lift.
func (s *soak) limit() (lift func()) {
	unlimited, err := os.ReadFile(s.Home.Settings())
	must(s.t, err)
	limited := string(unlimited)
	for group, keys := range map[*watest.Group]string{
		s.hourly:  fmt.Sprintf("hourly_cap = %d", s.cap),
		s.daily:   fmt.Sprintf("daily_cap = %d", s.cap),
		s.cooling: fmt.Sprintf("cooldown = %q\nmax_pending = 3", soakCooldown),
	} {
		id := strconv.Quote(group.JID().String())
		limited = strings.Replace(limited, id, id+"\n"+keys, 1)
	}
	must(s.t, os.WriteFile(s.Home.Settings(), []byte(limited), 0o600))
	return func() { must(s.t, os.WriteFile(s.Home.Settings(), unlimited, 0o600)) }
}

func (s *soak) launch() {
	start := s.command("start")
	start.ExtraFiles = []*os.File{s.lifeline}
	s.Bot = spawn(s.t, start)
}

// settle waits until nothing is left to post. A group's questions are answered in order, so none
// is open once a last one has its reply.
func (s *soak) settle() {
	for _, group := range s.groups() {
		awaitReply(s.people[0].Says(group, lastWords))
		for s.awaitsReminder(group) || s.awaitsConfirmation(group) {
			group.Next()
		}
	}
}

// awaitReply skips the posts of a question's chat, up to one that quotes it.
func awaitReply(question *watest.Sent) {
	for question.Chat.Next().Context().GetStanzaID() != question.ID {
		continue
	}
}

func (s *soak) awaitsReminder(group *watest.Group) bool {
	heard := answersIn(group)
	for _, r := range s.said {
		if posts := heard[r.ID]; r.Chat == group && r.fate == kept && posts.confirms(r) && len(posts.reminders) == 0 {
			return true
		}
	}
	return false
}

// awaitsConfirmation reports whether an effect's confirmation or poll is still to come. Those have a queue of
// their own.
func (s *soak) awaitsConfirmation(group *watest.Group) bool {
	heard, polls, pending, notes := answersIn(group), pollsIn(group), s.pendingReminders(), s.savedNotes()
	for _, r := range s.saidIn(group) {
		isSet, isSaved := pending[reminderText(r.tag)] > 0, notes[noteText(r.tag)] > 0
		if (isSet || isSaved) && len(heard[r.ID].replies) == 0 {
			return true
		}
		if isSet && polls[pollQuestion(r.tag)] == 0 {
			return true
		}
	}
	return false
}
