package remind

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/when"
)

// wantPosts runs the worker twice and empties the outbox. It checks the texts, without the prefix, and returns
// the posts.
func (r *rig) wantPosts(want ...string) []store.Post {
	r.t.Helper()
	for range 2 {
		_, err := r.Work(r.t.Context())
		r.must(err)
	}
	var posts []store.Post
	var got []string
	for {
		post, found, err := r.DB.NextPost(r.t.Context())
		r.must(err)
		if !found {
			break
		}
		posts = append(posts, post)
		got = append(got, strings.TrimPrefix(post.Text, r.bot.Prefix))
		r.write(func(ctx context.Context, tx *store.Tx) error { return tx.EndPost(ctx, post, store.PostSent) })
	}
	if !slices.Equal(got, want) {
		r.t.Fatalf("posted %q, want %q", got, want)
	}
	return posts
}

func TestAReminderIsPostedInTheLanguageThatWasFixedAfterItWasSet(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.ask("remind us in 10 minutes to leave", time.Time{})
	r.settings.Groups[0].Bot.Language = phrase.LangFrench
	r.clock.Advance(time.Hour)
	r.wantPosts("@Dana ⏰ Rappel : leave\n(En retard : c'était prévu le mercredi 24 mars 2027 à 15:20.)")
}

func TestAReminderIsPostedOnceWhenItIsDue(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	asked := r.ask("remind us in 10 minutes to leave", time.Time{})
	next, err := r.Work(t.Context())
	r.must(err)
	if wait := next.Sub(r.clock.Now()); wait != 10*time.Minute {
		t.Errorf("the worker sleeps for %v", wait)
	}
	r.wantPosts()

	r.clock.Advance(10*time.Minute + lateAfter)
	post := r.wantPosts("@Dana ⏰ Reminder: leave")[0]
	if post.Chat != club || post.Member != r.dana.ID || post.Quoted != asked.ID || post.Kind != store.PostReminder {
		t.Errorf("posted %+v", post)
	}
	if due := r.dueTimeOf(asked); due != "" {
		t.Errorf("it is due again on %s", due)
	}
}

func TestMissedRepeatsArePostedOnceAndKeepTheirLocalTime(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	asked := r.ask("remind us every day at 20:00 to water the plants", time.Time{})
	r.clock.Advance(5 * day)
	r.wantPosts("@Dana ⏰ Reminder: water the plants\n(Late: it was due Wednesday 24 March 2027 at 20:00.)")
	if due := r.dueTimeOf(asked); due != "Mar 29 20:00" {
		t.Errorf("it is next due on %s", due)
	}
	r.clock.Advance(3*time.Hour + 50*time.Minute)
	r.wantPosts("@Dana ⏰ Reminder: water the plants")
}

func TestADueReminderWaitsUntilItCanBeSent(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.ask("remind us in 10 minutes to leave", time.Time{})
	r.write(func(ctx context.Context, tx *store.Tx) error {
		return tx.SetOffUntil(ctx, r.group, tx.Now().Add(time.Hour))
	})
	r.clock.Advance(30 * time.Minute)
	r.wantPosts()
	r.clock.Advance(30 * time.Minute)

	r.setLink(chat.LinkConnecting)
	r.wantPosts()
	r.setLink(chat.LinkConnected)

	r.write(func(ctx context.Context, tx *store.Tx) error {
		return tx.SetRoom(ctx, chat.Room{Address: club, AdminsOnly: true})
	})
	r.wantPosts()
	r.write(func(ctx context.Context, tx *store.Tx) error { return tx.SetRoom(ctx, chat.Room{Address: club}) })

	listed := r.settings.Groups
	r.settings.Groups = nil
	r.wantPosts()
	r.settings.Groups = listed
	r.wantPosts("@Dana ⏰ Reminder: leave\n(Late: it was due Wednesday 24 March 2027 at 15:20.)")
}

func TestAReminderQuotesNoMessageThatIsAboutToDisappear(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.ask("remind us in 10 minutes to leave", r.clock.Now().Add(time.Hour))
	lasting := r.ask("remind us in 10 minutes to lock up", r.clock.Now().Add(day))
	r.clock.Advance(10 * time.Minute)
	posts := r.wantPosts("@Dana ⏰ Reminder: leave", "@Dana ⏰ Reminder: lock up")
	if posts[0].Quoted != 0 || posts[1].Quoted != lasting.ID {
		t.Errorf("posted %+v", posts)
	}
}

func TestAReminderThatWasCancelledSinceItWasReadIsNotPosted(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	reminder := r.set(r.say(r.dana, "remind us tomorrow to leave", true), store.Reminder{Subject: "leave"})
	r.write(func(ctx context.Context, tx *store.Tx) error {
		if _, err := tx.CancelReminder(ctx, reminder.ID); err != nil {
			return err
		}
		return r.queue(ctx, tx, reminder.ID, destination{club, r.bot}, reminder.Due)
	})
	r.wantPosts()
}

func TestAReminderThatWasMovedSinceItWasReadIsNotPosted(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.ask("remind us in 10 minutes to leave", time.Time{})
	r.clock.Advance(10 * time.Minute)
	r.amend("in an hour", func(reminder *store.Reminder) { reminder.Due = reminder.Due.Add(time.Hour) })
	r.write(func(ctx context.Context, tx *store.Tx) error {
		return r.queue(ctx, tx, 1, destination{club, r.bot}, tx.Now())
	})
	r.wantPosts()
	r.wantPending("Mar 24 16:20 leave")
}

func TestADueReminderMentionsWhomItIsFor(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	omer, request := r.omer(), r.say(r.dana, "tell Omer to bake, and everyone to come", true)
	forOmer := r.set(request, store.Reminder{Subject: "bake", For: omer})
	forGroup := r.set(request, store.Reminder{Subject: "come", ForGroup: true})
	for got, want := range map[string]string{
		Describe(forOmer, r.bot.Location, phrase.LangEnglish):  "15:10, for Omer: bake",
		Describe(forOmer, r.bot.Location, phrase.LangHebrew):   "15:10, עבור Omer: bake",
		Describe(forGroup, r.bot.Location, phrase.LangEnglish): "15:10, for the group: come",
	} {
		if !strings.HasSuffix(got, want) {
			t.Errorf("described as %q, want it to end in %q", got, want)
		}
	}
	r.clock.Advance(day)
	posts := r.wantPosts("@Omer ⏰ Reminder: bake", "⏰ Reminder: come")
	if posts[0].Member != omer.ID || posts[1].Member != 0 {
		t.Errorf("posted %+v", posts)
	}
}

func TestAnAdminsAnnouncementOnlyNamesAMemberOnceItsRequestHasGone(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	account := chat.Person{LID: "901"}
	r.write(func(ctx context.Context, tx *store.Tx) error {
		r.must(tx.SetAccount(ctx, account))
		admins := []chat.Participant{{Person: account, Admin: true}, {Person: r.dana.Person, Admin: true}}
		return tx.SetRoom(ctx, chat.Room{Address: club, Announcements: true, Members: admins})
	})
	r.set(store.Message{Sender: r.dana}, store.Reminder{Subject: "bake", For: r.omer()})
	r.clock.Advance(day)
	if post := r.wantPosts("@Omer ⏰ Reminder: bake")[0]; post.Member != 0 {
		t.Errorf("posted %+v, which the outbox would drop", post)
	}
}

func TestARepeatStopsAtItsEnd(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	repeat, _, err := when.ReadRule("FREQ=DAILY;UNTIL=2027-03-26", r.clock.Now().Add(day).In(r.bot.Location))
	r.must(err)
	r.set(r.say(r.dana, "daily until Friday", true), store.Reminder{Subject: "pills", Repeat: repeat.String()})
	for range 2 {
		r.clock.Advance(day)
		r.wantPosts("@Dana ⏰ Reminder: pills")
	}
	r.wantPending()
}

func TestWhoMayChangeAReminder(t *testing.T) {
	t.Parallel()
	reminder := store.Reminder{Member: store.Member{ID: 1}, For: store.Member{ID: 2}}
	for member, want := range map[chat.MemberID]bool{1: true, 2: true, 3: false} {
		if MayChange(reminder, member, false) != want || !MayChange(reminder, member, true) {
			t.Errorf("member %d: want %v, and true for an owner", member, want)
		}
	}
	if MayChange(store.Reminder{}, 0, false) {
		t.Error("an unknown sender may change a reminder from the command line")
	}
}
