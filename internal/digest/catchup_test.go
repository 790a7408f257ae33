package digest_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/digest"
	"beckon/internal/infer"
	"beckon/internal/model"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

// noteTaker is a model that answers everything with a short note.
type noteTaker struct{}

func (noteTaker) Complete(context.Context, model.Request) (model.Reply, error) {
	return model.Reply{Text: "They talked about the garden."}, nil
}

func (noteTaker) Prepare(model.Setup) {}

func (noteTaker) Secrets() []string { return nil }

func (noteTaker) Close() error { return nil }

type room struct {
	testing.TB
	*digest.Summariser
	bot   config.Bot
	group chat.GroupID
	now   time.Time
}

func newRoom(tb testing.TB, settings string) *room {
	home := tb.TempDir()
	r := &room{TB: tb, now: time.Now().Add(-365 * 24 * time.Hour)}
	r.must(os.WriteFile(filepath.Join(home, "beckon.toml"), []byte(settings), 0o600))
	live, err := config.NewLive(config.Home(home), nil, func(error) {})
	r.must(err)
	db := storetest.Open(tb)
	backends := infer.NewBackends(live, func(config.Model) model.Backend { return noteTaker{} })
	caller := &infer.Caller{DB: db, Settings: live, Log: slog.New(slog.DiscardHandler), Backends: backends}
	r.Summariser, r.bot = &digest.Summariser{DB: db, Infer: caller}, live.Current().Bot
	r.must(db.Write(tb.Context(), func(tx *store.Tx) (err error) {
		r.group, err = tx.EnsureGroup(tb.Context(), "Garden", "")
		return err
	}))
	return r
}

func (r *room) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// says stores some messages, an hour apart, and returns the last. A person with no LID is a name in an export.
func (r *room) says(person chat.Person, count int) store.Message {
	m := store.Message{Group: r.group, Kind: chat.KindText}
	r.must(r.DB.Write(r.Context(), func(tx *store.Tx) (err error) {
		if person.LID == "" {
			m.Sender, err = tx.EnsureNamedMember(r.Context(), r.group, person.Name)
		} else {
			m.Sender, err = tx.EnsureMember(r.Context(), person)
		}
		r.must(err)
		for i := range count {
			r.now = r.now.Add(time.Hour)
			m.Time, m.Text = r.now, fmt.Sprintf("the beans in bed %d need water and a longer pole", i)
			m.ID, err = tx.AddMessage(r.Context(), m)
			r.must(err)
		}
		return nil
	}))
	return m
}

// catchUp takes every step as the bot does, which makes the job anew for each.
func (r *room) catchUp(question store.Message, request digest.Extent) digest.Result {
	var result digest.Result
	for calls := 0; !result.Done; calls += result.Calls {
		job, err := r.CatchUp(r.Context(), r.bot, question, request)
		r.must(err)
		job.Calls = calls
		result, err = r.Step(r.Context(), job)
		r.must(err)
		if result.Failure != nil {
			r.Fatal(result.Failure)
		}
	}
	return result
}

const smallWindow = "[model]\ncontext_tokens = 4096\n"

func TestACatchUpStartsFromTheAskersImportedName(t *testing.T) {
	r := newRoom(t, "")
	r.says(chat.Person{Name: "Omer"}, 5)
	r.says(chat.Person{Name: "dana"}, 1)
	r.says(chat.Person{Name: "Omer"}, 2)
	r.says(chat.Person{LID: "2", Name: "Dana"}, 1)
	question := r.says(chat.Person{LID: "1", Name: "Dana"}, 1)
	if got := r.catchUp(question, digest.Extent{}).Count; got != 3 {
		t.Errorf("it covers %d messages, want the 3 since the imported one", got)
	}
}

func TestTheLastMessagesAreCountedExactlyWhateverStagesAreStored(t *testing.T) {
	r := newRoom(t, smallWindow)
	r.says(chat.Person{Name: "Omer"}, 400)
	question := r.says(chat.Person{LID: "1", Name: "Dana"}, 1)
	for _, last := range []int{300, 1, 170, 399, 1000} {
		got := r.catchUp(question, digest.Extent{Last: last})
		if got.Count != min(last, 400) || got.Omitted != 0 {
			t.Errorf("the last %d: it covers %d and omits %d", last, got.Count, got.Omitted)
		}
	}
}

func TestTheCallLimitOmitsOnlyWhatWasAskedFor(t *testing.T) {
	r := newRoom(t, smallWindow)
	r.bot.Summaries.MaxCalls = 1
	r.says(chat.Person{Name: "Omer"}, 400)
	got := r.catchUp(r.says(chat.Person{LID: "1", Name: "Dana"}, 1), digest.Extent{Last: 300})
	if got.Omitted == 0 || got.Count+got.Omitted != 300 {
		t.Errorf("it covers %d and omits %d", got.Count, got.Omitted)
	}
}

func TestACatchUpsWorkIsInProportionToItsSize(t *testing.T) {
	allocated := func(count int) uint64 {
		r := newRoom(t, smallWindow)
		r.says(chat.Person{Name: "Omer"}, count)
		question := r.says(chat.Person{LID: "1", Name: "Dana"}, 1)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		r.catchUp(question, digest.Extent{Last: count})
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	if small, large := allocated(400), allocated(2000); large > 8*small {
		t.Errorf("five times the messages took %d times the memory", large/small)
	}
}

func BenchmarkCatchUp(b *testing.B) {
	for name, settings := range map[string]string{"default window": "", "small window": smallWindow} {
		for _, count := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				for range b.N {
					b.StopTimer()
					r := newRoom(b, settings)
					r.says(chat.Person{Name: "Omer"}, count)
					question := r.says(chat.Person{LID: "1", Name: "Dana"}, 1)
					b.StartTimer()
					r.catchUp(question, digest.Extent{Last: count})
				}
			})
		}
	}
}
