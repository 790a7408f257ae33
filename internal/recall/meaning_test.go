package recall_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/jobs"
	"beckon/internal/recall"
	"beckon/internal/store"
)

var errRefused = errors.New("refused")

// bilingual is an embedder that knows one thing in two languages.
type bilingual struct {
	name string
	seen []string
	// during runs in each call, and may fail it.
	during func(ctx context.Context, texts []string) error
}

func (b *bilingual) Model() string { return b.name }

func (b *bilingual) Messages(ctx context.Context, texts []string) (vectors [][]float32, err error) {
	if b.during != nil {
		if err := b.during(ctx, texts); err != nil {
			return nil, err
		}
	}
	b.seen = append(b.seen, texts...)
	for _, text := range texts {
		vector := []float32{0, 0, 0, 0, 0, 0, 0, 0, 1}
		if strings.Contains(text, "plumber") || strings.Contains(text, "שרברב") {
			vector = []float32{127, 'p', 'l', 'u', 'm', 'v', 'e', 'c', 0}
		}
		vectors = append(vectors, vector)
	}
	return vectors, nil
}

func (b *bilingual) Question(ctx context.Context, text string) ([]float32, error) {
	vectors, err := b.Messages(ctx, []string{text})
	return slices.Concat(vectors...), err
}

func roomWithMeaning(t *testing.T) (*room, *bilingual) {
	r, embedder := newRoom(t), &bilingual{name: "first"}
	r.Meaning = &recall.Meaning{Embedder: embedder, Log: slog.New(slog.DiscardHandler)}
	r.says("Gil", "good morning")
	r.daysPass(1)
	return r, embedder
}

func (r *room) fill() { r.must(jobs.Drain(r.Context(), time.Now, r.filler().Work)) }

func TestAHebrewQuestionFindsAnEnglishMessageOfItsOwnGroup(t *testing.T) {
	r, _ := roomWithMeaning(t)
	r.says("Dana", "the plumber is Yossi")
	r.daysPass(1)
	r.another("Work").repeats(500, "Dana", func(i int) string { return fmt.Sprint("a secret plumber ", i) })
	r.repeats(500, "Gil", func(i int) string { return fmt.Sprint("chatter ", i) })
	r.calls("Omer", "@claude who is the plumber?")
	r.fill()
	r.wantOnly("מי השרברב?", "the plumber is Yossi")
}

func TestWordsWorkWhileTheServerHangs(t *testing.T) {
	r, embedder := roomWithMeaning(t)
	r.says("Dana", "the plumber is Yossi")
	embedder.during = func(ctx context.Context, _ []string) error {
		<-ctx.Done()
		return ctx.Err()
	}
	r.wantFirst("plumber", "the plumber is Yossi")
}

func TestAnOutageOnlyPutsEmbeddingOff(t *testing.T) {
	r, embedder := roomWithMeaning(t)
	r.says("Dana", "the plumber is Yossi")
	embedder.during = func(context.Context, []string) error { return errRefused }
	if next, err := r.filler().Work(t.Context()); err != nil || !next.After(time.Now()) {
		t.Errorf("the next try is at %v, %v", next, err)
	}
	embedder.during = nil
	r.fill()
	r.wantFirst("שרברב", "the plumber is Yossi")
}

func TestARefusedTextHoldsUpNoOther(t *testing.T) {
	r, embedder := roomWithMeaning(t)
	r.says("Dana", "the plumber is Yossi")
	r.says("Dana", "")
	r.says("Dana", "unspeakable")
	embedder.during = func(_ context.Context, texts []string) error {
		if slices.Contains(texts, "unspeakable") {
			return errRefused
		}
		return nil
	}
	r.fill()
	r.wantFirst("שרברב", "the plumber is Yossi")
}

func TestAChangeOfModelRefills(t *testing.T) {
	r, embedder := roomWithMeaning(t)
	r.says("Dana", "the plumber is Yossi")
	r.fill()
	embedder.name = "second"
	r.wantNothing("שרברב")
	r.fill()
	r.wantFirst("שרברב", "the plumber is Yossi")
}

func TestAnImportIsEmbeddedOncePublished(t *testing.T) {
	r, embedder := roomWithMeaning(t)
	id := r.imports(1, "an imported plumber")
	r.says("Dana", "a live message")
	r.fill()
	if slices.Contains(embedder.seen, "an imported plumber") {
		t.Error("a hidden message was sent")
	}
	r.write(func(tx *store.Tx) error { return tx.PublishImport(r.Context(), id) })
	r.fill()
	r.wantFirst("שרברב", "an imported plumber")
}

func TestAnUnwantedGroupIsNotSent(t *testing.T) {
	r, embedder := roomWithMeaning(t)
	r.another("Work").says("Dana", "private")
	filler := r.filler()
	filler.Wanted = func(g store.Group) bool { return g.ID == r.group }
	r.must(jobs.Drain(t.Context(), time.Now, filler.Work))
	if !slices.Equal(embedder.seen, []string{"good morning"}) {
		t.Errorf("sent %q", embedder.seen)
	}
}

func TestAVectorGoesWithItsText(t *testing.T) {
	changes := map[string]func(*room, store.Message){
		"deleted": (*room).erases,
		"edited":  func(r *room, m store.Message) { r.edits(m, "never mind") },
	}
	for name, change := range changes {
		for _, underWay := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", under way ", underWay), func(t *testing.T) {
				r, embedder := roomWithMeaning(t)
				m := r.says("Dana", "the plumber is Yossi")
				stored := func() bool { return bytes.Contains(r.bytesOnDisk(), []byte("plumvec")) }
				if underWay {
					embedder.during = func(context.Context, []string) error {
						embedder.during = nil
						change(r, m)
						return nil
					}
				}
				if r.fill(); stored() == underWay {
					t.Fatalf("stored: %v", underWay)
				}
				if change(r, m); stored() {
					t.Error("the vector is still in the file")
				}
			})
		}
	}
}

func TestALinkIsFoundByTheMeaningOfItsPreview(t *testing.T) {
	r, _ := roomWithMeaning(t)
	r.write(func(tx *store.Tx) error {
		link := r.compose(tx, "Dana", "https://example.org/y")
		link.Preview = "Yossi, plumber"
		r.add(tx, link)
		return nil
	})
	r.daysPass(1)
	r.fill()
	r.wantOnly("מי השרברב?", "https://example.org/y")
}

func (r *room) filler() *recall.Filler {
	return &recall.Filler{Meaning: r.Meaning, DB: r.DB, Wanted: func(store.Group) bool { return true }}
}

func TestTheNameOfASenderIsLeftOutOfTheMeaning(t *testing.T) {
	r, embedder := roomWithMeaning(t)
	r.search("which plumber does Gil like?")
	if want := []string{"which plumber does like?"}; !slices.Equal(embedder.seen, want) {
		t.Errorf("the server was sent %q, want %q", embedder.seen, want)
	}
}
