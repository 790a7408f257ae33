package recall_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/chatexport"
	"beckon/internal/config"
	"beckon/internal/jobs"
	"beckon/internal/model/embedding"
	"beckon/internal/recall"
	"beckon/internal/store"
)

const publicSets = "../../../shared/data/recall"

type labelled struct {
	Question string   `json:"q"`
	Evidence []string `json:"evidence"`
}

// load reads NAME.txt, a chat export, and NAME.questions.jsonl. "NAME.OTHER" takes NAME.OTHER.jsonl instead.
func load(t *testing.T, name string) (*room, []labelled) {
	r := newRoom(t)
	export, list := strings.TrimSuffix(name, filepath.Ext(name)), cmp.Or(filepath.Ext(name), ".questions")
	file, err := chatexport.Open(t.Context(), export+".txt", chatexport.Options{Order: "dmy", Zone: time.UTC})
	r.must(err)
	defer file.Close()
	r.write(func(tx *store.Tx) error {
		for entry, err := range file.Entries() {
			r.must(err)
			m := r.compose(tx, entry.Sender.Name, entry.Text)
			m.Time = entry.Time
			r.add(tx, m)
		}
		return nil
	})
	r.now = file.Last.AddDate(0, 0, 1)
	lines, err := os.ReadFile(export + list + ".jsonl")
	r.must(err)
	var questions []labelled
	for line := range strings.Lines(string(lines)) {
		var q labelled
		r.must(json.Unmarshal([]byte(line), &q))
		questions = append(questions, q)
	}
	return r, questions
}

// recallAt10 is the share of a question's evidence among its first ten results, averaged over the sets' questions.
func recallAt10(t *testing.T, prepare func(*room), folder string, names ...string) float64 {
	if _, err := os.Stat(folder); err != nil {
		t.Skipf("the public data may not be copied into the project, and is not in %s", folder)
	}
	var total, count float64
	for _, name := range names {
		r, questions := load(t, filepath.Join(folder, name))
		prepare(r)
		var own float64
		for _, q := range questions {
			found := r.search(q.Question)
			for _, text := range q.Evidence {
				if slices.Contains(found, text) {
					own += 1 / float64(len(q.Evidence))
				}
			}
		}
		t.Logf("%s: %.3f over %d questions", name, own/float64(len(questions)), len(questions))
		total, count = total+own, count+float64(len(questions))
	}
	t.Logf("in all: %.3f", total/count)
	return total / count
}

func locomo() []string { return []string{"conv26", "conv30", "conv41", "conv42", "conv43"} }

func wordsAlone(*room) {}

func TestRecallOnLoCoMo(t *testing.T) {
	if got := recallAt10(t, wordsAlone, publicSets, locomo()...); got < 0.76 {
		t.Errorf("recall@10 is %.3f, want 0.76", got)
	}
}

func TestRecallInHebrew(t *testing.T) {
	if got := recallAt10(t, wordsAlone, publicSets, "he-a"); got < 0.93 {
		t.Errorf("recall@10 is %.3f, want 0.93", got)
	}
}

func TestRecallInABusyGroup(t *testing.T) {
	if got := recallAt10(t, wordsAlone, "testdata", "street"); got < 0.85 {
		t.Errorf("recall@10 is %.3f, want 0.85", got)
	}
}

func TestARealModelAddsToRecall(t *testing.T) {
	if flag.NArg() != 2 {
		t.Skip("this test needs an embeddings server: go test -run RealModel -args URL MODEL")
	}
	withMeaning := func(r *room) {
		settings := config.Embeddings{URL: flag.Arg(0), Name: flag.Arg(1)}
		r.Meaning = &recall.Meaning{Embedder: embedding.Client{Settings: func() config.Embeddings { return settings }}, Log: slog.Default()}
		r.must(jobs.Drain(t.Context(), time.Now, r.filler().Work))
	}
	gain := func(folder string, names ...string) float64 {
		return recallAt10(t, withMeaning, folder, names...) - recallAt10(t, wordsAlone, folder, names...)
	}
	if english, hebrew, across := gain(publicSets, locomo()...), gain(publicSets, "he-a"), gain("testdata", "street.across"); min(english, hebrew, across) < 0 {
		t.Errorf("meaning adds %.3f in English, %.3f in Hebrew and %.3f across them", english, hebrew, across)
	}
}

func (r *room) filler() *recall.Filler {
	return &recall.Filler{Meaning: r.Meaning, DB: r.DB, Wanted: func(store.Group) bool { return true }}
}
