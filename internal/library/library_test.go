package library_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/docreader"
	"beckon/internal/document"
	"beckon/internal/forget"
	"beckon/internal/library"
	"beckon/internal/recall"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

const ownKey = "made-up-key-5f3a9c1e7b2d"

type rig struct {
	library.Library
	t        testing.TB
	location string
	group    chat.GroupID
	now      time.Time
}

func newRig(t testing.TB) *rig {
	r := &rig{t: t, location: storetest.Migrated(t), now: time.Now()}
	db := storetest.OpenAt(t, r.location, func() time.Time { return r.now })
	r.Library = library.Library{DB: db, Reader: docreader.Reader{}, Secrets: []string{ownKey}}
	r.group = r.addGroup("Club")
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) addGroup(name string) (id chat.GroupID) {
	r.must(r.DB.Write(r.t.Context(), func(tx *store.Tx) (err error) {
		id, err = tx.EnsureGroup(r.t.Context(), name, "")
		return err
	}))
	return id
}

func (r *rig) add(name, text string) library.Learned {
	r.t.Helper()
	learned, err := r.Add(r.t.Context(), r.group, library.File{Name: name, Data: []byte(text)})
	r.must(err)
	return learned
}

func (r *rig) search(question string) []recall.DocumentHit {
	r.t.Helper()
	hits, err := (&recall.Recaller{DB: r.DB}).SearchDocuments(r.t.Context(), recall.Query{Group: r.group, Text: question, Limit: 5})
	r.must(err)
	return hits
}

// wantBest checks how the best hit's best sentence starts. An empty start means that nothing is to be found.
func (r *rig) wantBest(question, start string) {
	r.t.Helper()
	hits := r.search(question)
	if start == "" && len(hits) == 0 {
		return
	}
	if start == "" || len(hits) == 0 || !strings.HasPrefix(hits[0].Focus, start) {
		r.t.Errorf("%q found %+v, want %q first", question, hits, start)
	}
}

// eraseAndCount has the janitor finish, and returns how many passages are left.
func (r *rig) eraseAndCount() (passages int) {
	r.t.Helper()
	settings, err := config.NewLive(config.Home(r.t.TempDir()), nil, nil)
	r.must(err)
	janitor := forget.Janitor{DB: r.DB, Settings: settings, Log: slog.New(slog.DiscardHandler),
		Retract: func(context.Context, []string) (bool, error) { return true, nil }}
	r.must(janitor.Finish(r.t.Context()))
	r.must(storetest.Connect(r.t, r.location).QueryRow(`SELECT COUNT(*) FROM passages`).Scan(&passages))
	return passages
}

// filler returns paragraphs of 130 made-up words each, of which a few are common and most are rare.
func filler(paragraphs int) string {
	random := rand.New(rand.NewPCG(1, 2))
	ranks := rand.NewZipf(random, 1.1, 4, 20000)
	var text strings.Builder
	for range paragraphs {
		for range 130 {
			for rank := ranks.Uint64() + 100; rank > 0; rank /= 10 {
				text.WriteString([]string{"ba", "ko", "mi", "tu", "ze", "da", "fo", "gi", "lu", "ne"}[rank%10])
			}
			text.WriteString(" ")
		}
		text.WriteString("end.\n\n")
	}
	return text.String()
}

func TestPassagesAreFoundAsMessagesAre(t *testing.T) {
	r := newRig(t)
	r.add("Handbook.md", "Welcome to the club.\n\n"+filler(3)+"# Lockers\nAsk at the desk. A lost key costs 35.\n\n"+filler(3)+
		"The desk lost nothing, and the key to running is that it costs nothing.\n\n"+filler(3)+"Kayaks are stored in the boathouse.")
	r.add("תקנון.txt", "האימונים מתקיימים בפארק.")
	r.wantBest("what does a lost key cost?", "A lost key costs")
	r.wantBest("where do we store a kayak", "Kayaks are")
	r.wantBest("where is the boathuose", "Kayaks are")
	r.wantBest("מה יש בפארק", "האימונים")
	r.wantBest("what is in the handbook", "Welcome")
	r.wantBest("weather", "")
	r.add("...", "* * *")
	if hits := r.search("lockers"); hits[0].Heading != "Lockers" || hits[0].Document.Title != "Handbook.md" {
		t.Errorf("got %+v", hits[0])
	}

	r.group = r.addGroup("Family")
	r.add("Recipes.txt", "Boil the eggs.")
	r.wantBest("kayaks in the boathouse", "")
}

func TestANewVersionReplacesTheOldAndLeavesNoTrace(t *testing.T) {
	r := newRig(t)
	old := r.add("Oldrules Final.txt", "The gate word is marzipan.\n\n"+filler(120))
	if replaced := r.add("Other.txt", "Bring shoes.").Replaced; replaced.ID != 0 {
		t.Errorf("another document replaced %+v", replaced)
	}
	if replaced := r.add("oldrules (1).md", "The gate word is nougat.").Replaced; replaced.ID != old.ID {
		t.Errorf("replaced %+v", replaced)
	}
	r.wantBest("gate word", "The gate word is nougat")
	r.wantBest("marzipan", "")
	if left := r.eraseAndCount(); left != 2 {
		t.Errorf("%d passages are left", left)
	}
	if storetest.OnPostgres() {
		return
	}
	for _, path := range []string{r.location, r.location + "-wal"} {
		file, err := os.ReadFile(path)
		r.must(err)
		for _, trace := range []string{"marzipan", "Oldrules Final", storetest.ReleasedKey("marzipan")} {
			if bytes.Contains(file, []byte(trace)) {
				t.Errorf("%s still holds %q", path, trace)
			}
		}
	}
}

func TestAVersionThatIsNeverPublishedLeavesTheOldInPlace(t *testing.T) {
	r := newRig(t)
	r.add("Rules.txt", "The gate word is marzipan.")
	newer := library.Text{Name: "Rules v2.txt", Passages: []document.Passage{{Text: "The gate word is nougat."}}}
	abandoned, err := r.Upload(t.Context(), r.group, newer)
	r.must(err)
	released, err := r.Upload(t.Context(), r.group, newer)
	r.must(err)
	r.wantBest("nougat", "")
	r.must(r.Release(t.Context(), released.ID))
	if left := r.eraseAndCount(); left != 2 {
		t.Errorf("%d passages are left, want the old one and the one that may yet be published", left)
	}

	r.now = r.now.Add(time.Hour)
	if left := r.eraseAndCount(); left != 1 {
		t.Errorf("%d passages are left", left)
	}
	err = r.DB.Write(t.Context(), func(tx *store.Tx) error {
		_, err := library.Publish(t.Context(), tx, abandoned, store.Lesson{}, nil)
		return err
	})
	if !errors.Is(err, store.ErrUploadDiscarded) {
		t.Errorf("publishing an erased upload: %v", err)
	}
	r.wantBest("gate word", "The gate word is marzipan")
}

func TestAFileWithASecretOrPastTheGroupsLimitIsRefused(t *testing.T) {
	r := newRig(t)
	for _, file := range []library.File{{Name: "a.txt", Data: []byte(filler(3) + ownKey)}, {Name: ownKey, Data: []byte("Hello.")}} {
		if _, err := r.Add(t.Context(), r.group, file); !errors.Is(err, document.ErrHoldsSecret) {
			t.Errorf("got %v", err)
		}
	}
	for i := range document.MaxPerGroup {
		r.add(fmt.Sprintf("Minutes %d.txt", i), "We met.")
	}
	if _, err := r.Add(t.Context(), r.group, library.File{Name: "More.txt", Data: []byte("Hello.")}); !errors.Is(err, document.ErrTooMany) {
		t.Errorf("got %v", err)
	}
	r.add("Minutes 3 v2.txt", "A new version needs no room.")
}

func TestARebuildOfTheIndexReachesPassages(t *testing.T) {
	r := newRig(t)
	r.add("Handbook.txt", filler(30)+"Kayaks are stored in the boathouse.")
	storetest.OutdateIndex(t, r.location)
	old := storetest.ReleasedKey("raft")
	_, err := storetest.Connect(t, r.location).Exec(`
		UPDATE passages SET terms = '` + old + `', terms_version = 1; DELETE FROM passage_terms;
		INSERT INTO passage_terms SELECT upload_id, terms, id FROM passages`)
	r.must(err)
	r.wantBest("kayak", "")
	reindexer := recall.Reindexer{DB: r.DB, Log: slog.New(slog.DiscardHandler)}
	state, err := reindexer.Advance(t.Context(), 100)
	r.must(err)
	if state.IsOutdated {
		t.Error("the rebuild doesn't end")
	}
	r.wantBest("kayak", "Kayaks")
	r.wantBest("raft", "")
}

// BenchmarkAHandbook learns, searches and erases a text as long as 300 full pages. It reports the longest that
// another writer had to wait meanwhile.
func BenchmarkAHandbook(b *testing.B) {
	r := newRig(b)
	text := filler(1000) + "Kayaks are stored in the boathouse."
	measure := func(name string, work func()) {
		done, longest := make(chan struct{}), make(chan time.Duration)
		go func() {
			var wait time.Duration
			for {
				select {
				case <-done:
					longest <- wait
					return
				case <-time.After(5 * time.Millisecond):
				}
				start := time.Now()
				if err := r.DB.Write(b.Context(), func(*store.Tx) error { return nil }); err != nil {
					b.Error(err)
				}
				wait = max(wait, time.Since(start))
			}
		}()
		start := time.Now()
		work()
		b.ReportMetric(float64(time.Since(start).Milliseconds()), name+"-ms")
		close(done)
		b.ReportMetric(float64((<-longest).Milliseconds()), name+"-wait-ms")
	}
	for b.Loop() {
		measure("learn", func() { r.add("Handbook.txt", text) })
		measure("search", func() { r.wantBest("is a kayak stored in the boathuose, babako", "Kayaks") })
		r.add("Handbook.txt", "Nothing is left.")
		measure("erase", func() { r.eraseAndCount() })
	}
}
