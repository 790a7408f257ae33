package command

import (
	"cmp"
	"context"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

const (
	club  chat.Address = "120363000000000001@g.us"
	choir chat.Address = "120363000000000002@g.us"
	// work is a group of the account that isn't listed.
	work      chat.Address = "120363000000000003@g.us"
	ownerChat chat.Address = "15550100009@s.whatsapp.net"
)

// rig runs commands over the listed groups Book club and Choir. Its clock starts at 14:10.
type rig struct {
	t                 *testing.T
	db                *store.DB
	clock             *storetest.Clock
	home              config.Home
	settings          *config.Live
	groups            map[chat.Address]chat.GroupID
	owner, dana, omer store.Member
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, clock: storetest.NewClock(), home: config.Home(t.TempDir())}
	r.db = storetest.OpenWithClock(t, r.clock.Now)
	r.must(config.AddGroup(r.home, "Book club", club))
	r.must(config.AddGroup(r.home, "Choir", choir))
	var err error
	r.settings, err = config.NewLive(r.home, []string{"BECKON_TIMEZONE=UTC"}, nil)
	r.must(err)
	r.groups = map[chat.Address]chat.GroupID{}
	for _, listed := range r.settings.Current().Groups {
		r.write(func(ctx context.Context, tx *store.Tx) error {
			r.groups[listed.Address], err = tx.EnsureGroup(ctx, listed.Name, listed.Address)
			return err
		})
	}
	r.owner = r.addMember("909", "Noa")
	r.dana = r.addMember("902", "Dana")
	r.omer = r.addMember("903", "Omer")
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) write(change func(context.Context, *store.Tx) error) {
	r.t.Helper()
	r.must(r.db.Write(r.t.Context(), func(tx *store.Tx) error { return change(r.t.Context(), tx) }))
}

func (r *rig) addMember(lid, name string) (member store.Member) {
	r.write(func(ctx context.Context, tx *store.Tx) (err error) {
		member, err = tx.EnsureMember(ctx, chat.Person{LID: lid, Name: name})
		return err
	})
	return member
}

// addQuestion stores a message in Book club, with a decision. One that was answered counts under the caps.
func (r *rig) addQuestion(sender store.Member, reason chat.Reason) store.Message {
	message := store.Message{
		Group: r.groups[club], Sender: sender, Source: chat.SourceWhatsApp, ExternalID: chat.NewOutgoingID(),
		Time: r.clock.Now(), Kind: chat.KindText, Text: "@claude private words",
	}
	r.write(func(ctx context.Context, tx *store.Tx) (err error) {
		message.ID, err = tx.AddMessage(ctx, message)
		if err != nil {
			return err
		}
		decision, err := tx.AddDecision(ctx, message, reason, tx.Now())
		if err != nil {
			return err
		}
		if reason != chat.Answered {
			return nil
		}
		question := store.Question{Group: message.Group, Message: message.ID, Decision: decision, Asked: tx.Now()}
		if err := tx.AddQuestion(ctx, question, sender.ID, store.QuestionAnswered, tx.Now()); err != nil {
			return err
		}
		return sendAnswer(ctx, tx, question)
	})
	return message
}

// sendAnswer takes an answer through the outbox, since the statistics count only those that were sent.
func sendAnswer(ctx context.Context, tx *store.Tx, question store.Question) error {
	answer := store.Post{
		Cause: chat.NewOutgoingID(), Kind: store.PostAnswer, Chat: club,
		Quoted: question.Message, Decision: question.Decision,
	}
	if err := tx.AddPost(ctx, answer, tx.Now()); err != nil {
		return err
	}
	queued, _, err := tx.NextPost(ctx)
	if err != nil {
		return err
	}
	return tx.EndPost(ctx, queued, store.PostSent)
}

// invocation is a command as ingest would hand it over, a second after the last one.
func (r *rig) invocation(sender store.Member, in chat.Address, text string) *Invocation {
	r.t.Helper()
	r.clock.Advance(time.Second)
	awaited, err := r.db.AwaitedReply(r.t.Context(), r.groups[in], sender.ID, r.clock.Now())
	r.must(err)
	typed, isCommand := Parse(text, Form{Direct: in == ownerChat, Awaited: awaited.Topic, Asked: awaited.Lang})
	if !isCommand {
		r.t.Fatalf("%q is no command", text)
	}
	settings := r.settings.Current()
	listed, isListed := settings.Listed(in)
	return &Invocation{
		Command: typed, Home: r.home, Settings: settings, Now: r.clock.Now(), Sent: r.clock.Now(),
		Chat: in, ChatName: cmp.Or(listed.Name, "Work"), Bot: settings.Bot, Group: r.groups[in],
		Sender: sender, Owner: sender.ID == r.owner.ID, Public: isListed,
	}
}

// run runs a command, and checks that its reply has all the wanted parts.
func (r *rig) run(c *Invocation, want ...string) Reply {
	r.t.Helper()
	var reply Reply
	r.write(func(ctx context.Context, tx *store.Tx) (err error) {
		c.Tx = tx
		reply, err = c.Run(ctx)
		return err
	})
	text := reply.Direct
	if c.Public {
		text = reply.Group
	}
	for _, part := range want {
		if !strings.Contains(text, part) {
			r.t.Errorf("the reply to %s is %+v, want %q in it", c.verb, reply, part)
		}
	}
	return reply
}

// ownerTypes is run for a command by the owner.
func (r *rig) ownerTypes(in chat.Address, text string, want ...string) Reply {
	r.t.Helper()
	return r.run(r.invocation(r.owner, in, text), want...)
}

// memberTypes is run for a command by a member in Book club.
func (r *rig) memberTypes(member store.Member, text string, want ...string) Reply {
	r.t.Helper()
	return r.run(r.invocation(member, club, text), want...)
}

func (r *rig) lacks(text, unwanted string) {
	r.t.Helper()
	if strings.Contains(text, unwanted) {
		r.t.Errorf("%q should not have %q", text, unwanted)
	}
}

func TestAnOwnersHelpFitsInOneReplyInEveryLanguage(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	bot := r.settings.Current().Bot
	for _, language := range phrase.All() {
		help := r.ownerTypes(club, "!"+language.Commands.Verbs[phrase.VerbHelp][0], language.Commands.ForOwners).Group
		if length := utf8.RuneCountInString(bot.Prefix + help); length > bot.MaxReplyChars {
			t.Errorf("the help in %s has %d characters", language.Lang, length)
		}
	}
}

func TestHelpAndTheScopeOfACommand(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.lacks(r.memberTypes(r.dana, "!help", "@claude", "!forget me").Group, "!off")
	r.lacks(r.ownerTypes(club, "!help", "!forget me", "!off").Group, "!yes")
	r.ownerTypes(club, "!עזרה", "!כבה", "!אשר")

	r.ownerTypes(club, "!off Choir", "I didn't follow")
	r.ownerTypes(work, "!off", "I don't listen in Work")
	r.ownerTypes(ownerChat, "!off nowhere", "No listed group is called nowhere")
	r.ownerTypes(ownerChat, "!forget me", "in the group itself")
	r.ownerTypes(ownerChat, "!status", "Book club: on", "Choir: on")
}

func TestSwitchingOffAndOn(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.ownerTypes(club, "!off", "I'm off here")
	r.ownerTypes(ownerChat, "!status", "Book club: off", "Choir: on")
	r.ownerTypes(ownerChat, "!off", "I'm off in every group")
	r.ownerTypes(choir, "!status", "Choir: off")
	r.ownerTypes(ownerChat, "!on", "I stay off in Book club", "I'm on in Choir")
	r.ownerTypes(ownerChat, "!on book club", "I'm on in Book club")
	r.ownerTypes(ownerChat, "!off choir", "until you type !on Choir")
	r.ownerTypes(ownerChat, "!status", "Book club: on", "Choir: off")

	r.ownerTypes(club, "!mute 2h", "I'm paused here until 16:10")
	r.ownerTypes(club, "!status", "off (→ 16:10)")
	r.ownerTypes(club, "!mute 2 days", "until 2027-03-26 14:10")
	r.ownerTypes(club, "!unmute", "I'm on here")
	r.ownerTypes(club, "!status", "Book club: on")
	r.ownerTypes(club, "!mute", "I'm off here")
	r.ownerTypes(club, "!הפעל", "אני פעיל")
}

func TestMutingAMember(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	about := func(target store.Member, text string) *Invocation {
		c := r.invocation(r.owner, club, text)
		c.Target = target
		return c
	}
	r.run(about(r.omer, "!mute 400d"), "from a minute to a year")
	r.run(about(r.omer, "!mute 30m"), "Omer until 14:40")
	r.run(about(r.dana, "!mute"), "Dana until you unmute")
	r.ownerTypes(club, "!mute @999", "I didn't follow")
	r.ownerTypes(club, "!unmute @999", "I didn't follow")
	r.ownerTypes(club, "!status", "Book club: on", "Muted: Dana, Omer.")
	r.clock.Advance(30 * time.Minute)
	r.ownerTypes(club, "!status", "Muted: Dana.")
	r.run(about(r.dana, "!unmute"), "Dana can call me again")
	r.lacks(r.ownerTypes(club, "!status").Group, "Muted")
}

func TestSarcasmIsSetAndTold(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.ownerTypes(club, "!sarcasm 3", "Sarcasm here: 3 (biting)")
	r.ownerTypes(club, "!sarcasm 7", "!sarcasm 0-3")
	r.ownerTypes(ownerChat, "!sarcasm", "in Book club: 3 (biting)", "in Choir: 0 (none)")
	r.ownerTypes(club, "!sarcasm off")
	r.ownerTypes(club, "!sarcasm", "0 (none)")
}

func TestReportsAndResettingTheCap(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.ownerTypes(club, "!why", "no decision")
	r.write(func(ctx context.Context, tx *store.Tx) error {
		return tx.SetStarted(ctx, tx.Now().Add(-(26*time.Hour + 3*time.Minute)))
	})
	r.addQuestion(r.dana, chat.Answered)
	capped := r.addQuestion(r.omer, chat.HourlyCap)

	why := r.ownerTypes(club, "!why", "14:10 Dana - answered", "Omer - silent: the hourly cap")
	r.lacks(why.Group, "private words")
	r.ownerTypes(ownerChat, "!why", "Book club, 14:10 Dana")
	aboutOne := r.invocation(r.owner, club, "!why")
	aboutOne.Quoted = capped
	r.lacks(r.run(aboutOne, "Omer").Group, "Dana")

	r.ownerTypes(club, "!stats", "Book club: 2 messages from 2 members", "Asks most: Dana (1).")
	r.ownerTypes(club, "!status", "Up for 1d 2h 3m", "Replies: 1/30 this hour, 1")
	r.ownerTypes(club, "!reset-cap", "afresh here")
	r.ownerTypes(club, "!status", "Replies: 0/30 this hour, 1")
}

func TestListingAndAllowingGroups(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.write(func(ctx context.Context, tx *store.Tx) error {
		return tx.SetRooms(ctx, []chat.Room{{Address: club, Name: "Book club"}, {Address: work, Name: "Work"}})
	})
	r.ownerTypes(work, "!id", "Work: "+string(work))
	r.lacks(r.ownerTypes(club, "!groups", "direct chat").Group, "Work")
	r.lacks(r.ownerTypes(ownerChat, "!groups", string(club)+" (listed)", "Work").Direct, string(work)+" (listed)")

	r.ownerTypes(ownerChat, "!allow", "in the group itself")
	r.ownerTypes(club, "!allow", "I already listen in Book club")
	r.ownerTypes(work, "!allow", "I now listen in Work")
	r.ownerTypes(ownerChat, "!groups", string(work)+" (listed)")
}

func TestListingAndCancellingReminders(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.memberTypes(r.dana, "!reminders", "There are no reminders")
	for _, member := range []store.Member{r.dana, r.dana, r.omer} {
		reminder := store.Reminder{
			Group: r.groups[club], Member: member, Message: r.addQuestion(member, chat.Answered).ID,
			Subject: "bake", Lang: phrase.LangEnglish, Due: r.clock.Now().Add(day),
		}
		r.write(func(ctx context.Context, tx *store.Tx) error {
			_, err := tx.AddReminder(ctx, reminder)
			return err
		})
	}
	list := r.memberTypes(r.omer, "!reminders", "#1, Thursday 25 March 2027 at 14:10: bake (Dana)", "bake (Omer)")
	if len(list.Reminders) != 3 || len(list.Repeats) != 3 {
		t.Errorf("the list is tied to %d reminders and %d messages", len(list.Reminders), len(list.Repeats))
	}
	r.ownerTypes(choir, "!cancel reminder 1", "Which one?")
	r.memberTypes(r.dana, "!cancel reminder", "Which one?")
	r.memberTypes(r.omer, "!cancel reminder 1", "Only whoever set")
	r.memberTypes(r.omer, "!cancel reminder", "#3 is cancelled")
	r.memberTypes(r.dana, "!cancel reminder #2", "#2 is cancelled")
	r.ownerTypes(club, "!cancel reminder 1", "#1 is cancelled")
	r.ownerTypes(ownerChat, "!reminders", "Book club:\nThere are no reminders")
}

func TestAMembersOwnData(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	wantMessages := func(member store.Member, want int) {
		t.Helper()
		got, err := r.db.CountMessagesBy(t.Context(), r.groups[club], member.ID)
		r.must(err)
		if got != want {
			t.Errorf("%s has %d messages, want %d", member.Name, got, want)
		}
	}
	r.addQuestion(r.dana, chat.NotCalled)
	r.addQuestion(r.omer, chat.NotCalled)
	r.memberTypes(r.dana, "!forget me", "Erase everything")
	r.memberTypes(r.dana, "!no", "Nothing was erased")
	wantMessages(r.dana, 1)
	r.memberTypes(r.dana, "!forget me")
	r.memberTypes(r.dana, "!yes", "Done")
	wantMessages(r.dana, 0)
	wantMessages(r.omer, 1)

	r.memberTypes(r.dana, "!opt out", "store nothing")
	r.addQuestion(r.dana, chat.OptedOut)
	wantMessages(r.dana, 0)
	r.memberTypes(r.dana, "!opt in", "again")
	r.addQuestion(r.dana, chat.NotCalled)
	wantMessages(r.dana, 1)
}
