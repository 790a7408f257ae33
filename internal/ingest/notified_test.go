package ingest

import (
	"log/slog"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

// notifiedLifetime outlasts every scenario, and lets one erase its messages.
const notifiedLifetime = 1000 * time.Hour

// phoneFeed posts notifications to an inbox that follows the groups Family and Work, on a fake clock.
type phoneFeed struct {
	t     *testing.T
	inbox *Inbox
}

func withPhoneFeed(t *testing.T, name string, scenario func(phoneFeed)) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		synctest.Test(t, func(t *testing.T) {
			f := phoneFeed{t: t}
			home := config.Home(t.TempDir())
			f.must(os.WriteFile(home.Settings(), []byte("[phone]\nenabled = true\n[bot]\nmode = 'observe'\n"+
				"[[groups]]\nname = 'Family'\n[[groups]]\nname = 'Work'\n"), 0o600))
			settings, err := config.NewLive(home, nil, nil)
			f.must(err)
			f.inbox = &Inbox{DB: storetest.Open(t), Settings: settings, Log: slog.New(slog.DiscardHandler)}
			scenario(f)
		})
	})
}

func (f phoneFeed) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f phoneFeed) wait(length time.Duration) { <-time.After(length) }

// posts takes a line such as "Family: Ana: yes".
func (f phoneFeed) posts(line, id string, want chat.Reason) {
	f.t.Helper()
	f.wait(time.Second)
	parts := strings.SplitN(line, ": ", 3)
	got, err := f.inbox.Notified(f.t.Context(), chat.Message{
		Source: chat.SourcePhone, Chat: chat.PhoneGroupAddress(parts[0]), Sender: chat.Person{Name: parts[1]},
		ID: id, Time: time.Now(), Kind: chat.KindText, Text: parts[2], Lifetime: notifiedLifetime,
	})
	f.must(err)
	if got != want {
		f.t.Errorf("%q: got %s, want %s", line, got, want)
	}
}

func (f phoneFeed) inFamily(change func(*store.Tx, chat.GroupID) error) {
	f.t.Helper()
	f.wait(time.Second)
	f.must(f.inbox.DB.Write(f.t.Context(), func(tx *store.Tx) error {
		group, err := tx.EnsureGroup(f.t.Context(), "Family", "")
		if err != nil {
			return err
		}
		return change(tx, group)
	}))
}

func (f phoneFeed) botSays(text string) {
	f.inFamily(func(tx *store.Tx, group chat.GroupID) error {
		_, err := tx.AddMessage(f.t.Context(), store.Message{
			Group: group, Source: chat.SourcePhone, Time: time.Now(), Kind: chat.KindText, Text: text,
		})
		return err
	})
}

func (f phoneFeed) eraseAll() {
	f.inFamily(func(tx *store.Tx, _ chat.GroupID) error {
		return tx.EraseExpired(f.t.Context(), time.Now().Add(notifiedLifetime))
	})
}

func TestANotificationThatComesAgain(t *testing.T) {
	const (
		yes   = "Family: Ana: yes"
		other = "Family: Ben: and on Friday?"
		later = 3 * time.Minute
	)
	withPhoneFeed(t, "is a duplicate within two minutes, and new after that", func(f phoneFeed) {
		f.posts(yes, "", chat.Accepted)
		f.posts(other, "", chat.Accepted)
		f.wait(110 * time.Second)
		f.posts(yes, "", chat.Duplicate)
		f.wait(10 * time.Second)
		f.posts(yes, "", chat.Accepted)
		f.posts(yes, "", chat.Duplicate)
		f.posts("Family: Ben: yes", "", chat.Accepted)
		f.posts("Work: Ana: yes", "", chat.Accepted)
	})
	withPhoneFeed(t, "is a duplicate for three days while its group is silent", func(f phoneFeed) {
		f.posts(yes, "", chat.Accepted)
		f.wait(71 * time.Hour)
		f.posts("Work: Ben: hello", "", chat.Accepted)
		f.posts(yes, "", chat.Duplicate)
		f.wait(time.Hour)
		f.posts(yes, "", chat.Accepted)
	})
	withPhoneFeed(t, "is new after the bot has spoken", func(f phoneFeed) {
		f.posts(yes, "", chat.Accepted)
		f.botSays("And on Friday?")
		f.wait(later)
		f.posts(yes, "", chat.Accepted)
	})
	withPhoneFeed(t, "is new after a photo without words", func(f phoneFeed) {
		f.posts(yes, "", chat.Accepted)
		f.wait(later)
		f.must(f.inbox.NotifiedWithoutWords(f.t.Context(), chat.PhoneGroupAddress("Family")))
		f.posts(yes, "", chat.Accepted)
	})
	withPhoneFeed(t, "is told by its time or its ID", func(f phoneFeed) {
		for _, id := range []string{chat.NotificationID("", "1700000000"), chat.NotificationID("7", "")} {
			f.posts(yes, id, chat.Accepted)
			f.posts(other, "", chat.Accepted)
			f.wait(later)
			f.posts(yes, id, chat.Duplicate)
		}
	})
	withPhoneFeed(t, "is a duplicate if another message shares its time", func(f phoneFeed) {
		id := chat.NotificationID("", "1700000000")
		f.posts(yes, id, chat.Accepted)
		f.posts(other, id, chat.Accepted)
		f.wait(later)
		f.posts(yes, id, chat.Duplicate)
	})
	withPhoneFeed(t, "is new if its ID is the whole chat's", func(f phoneFeed) {
		id := chat.NotificationID("1", "")
		f.posts(yes, id, chat.Accepted)
		f.posts(other, id, chat.Accepted)
		f.wait(later)
		f.posts(yes, id, chat.Accepted)
	})
	withPhoneFeed(t, "doesn't bring an erased message back", func(f phoneFeed) {
		f.posts("Family: Ana: 4711", "", chat.Accepted)
		f.eraseAll()
		f.wait(later)
		f.posts("Family: Ana: 4711", "", chat.Duplicate)
		f.posts(other, "", chat.Accepted)
		// Now nothing is left that could tell it from a guess.
		f.posts("Family: Ana: 4711", "", chat.Accepted)
	})
}

func TestAMemberMaySayWhatTheBotOnceSaid(t *testing.T) {
	const long = "The meeting is at the *train station*, tomorrow morning at nine."
	withPhoneFeed(t, "if it is short", func(f phoneFeed) {
		f.botSays(long)
		f.botSays("Yes")
		f.wait(time.Hour)
		f.posts("Family: You: Yes", "", chat.Duplicate)
		f.posts("Family: Ben: are you coming, Ana?", "", chat.Accepted)
		f.posts("Family: Ana: Yes", "", chat.Accepted)
		f.posts("Family: You: "+strings.ReplaceAll(long, "*", ""), "", chat.Duplicate)
	})
}
