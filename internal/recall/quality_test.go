//go:build !race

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
	// WithTypo and InEnglish are other wordings, which only some questions have.
	WithTypo  string `json:"q_typo"`
	InEnglish string `json:"q_en"`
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

// wording picks the text that is asked. A question for which it gives none is left out.
type wording func(labelled) string

func asWritten(q labelled) string { return q.Question }
func withTypo(q labelled) string  { return q.WithTypo }
func inEnglish(q labelled) string { return q.InEnglish }

// withoutTypo asks the same questions as withTypo.
func withoutTypo(q labelled) string {
	if q.WithTypo == "" {
		return ""
	}
	return q.Question
}

// testSet is one or more chats whose questions are scored together.
type testSet struct {
	name  string
	files []string
	// floor is the least recall@10 by words that passes. It is a little under what docs/recall.md gives.
	floor float64
}

func public(name string, floor float64) testSet {
	return testSet{name, []string{filepath.Join(publicSets, name)}, floor}
}

func testSets() []testSet {
	locomo := testSet{name: "LoCoMo", floor: 0.78}
	for _, name := range []string{"conv26", "conv30", "conv41", "conv42", "conv43"} {
		locomo.files = append(locomo.files, filepath.Join(publicSets, name))
	}
	return []testSet{
		locomo, public("friends", 0.58), public("molweni", 0.82), public("irc", 0.93), public("he-a", 0.96),
		public("xquad-en", 0.95), public("xquad-es", 0.94), public("faquad-pt", 0.94), public("xquad-de", 0.94),
		public("xquad-ru", 0.94), public("xquad-ar", 0.94), public("xquad-tr", 0.94), public("xquad-hi", 0.93),
		{"a busy group", []string{"testdata/street"}, 0.9},
		{"a busy group, asked in the other language", []string{"testdata/street.across"}, 0},
	}
}

// chats are the loaded files of a set.
type chats struct {
	rooms     []*room
	questions [][]labelled
}

func (s testSet) load(t *testing.T) chats {
	folder := filepath.Dir(s.files[0])
	if _, err := os.Stat(folder); err != nil {
		t.Skipf("the public data may not be copied into the project, and is not in %s", folder)
	}
	var loaded chats
	for _, file := range s.files {
		r, questions := load(t, file)
		loaded.rooms = append(loaded.rooms, r)
		loaded.questions = append(loaded.questions, questions)
	}
	return loaded
}

// recallAt10 is the share of a question's evidence among its first ten results, averaged over the questions.
func (c chats) recallAt10(ask wording) (recall float64, asked int) {
	for i, r := range c.rooms {
		for _, q := range c.questions[i] {
			if ask(q) == "" {
				continue
			}
			asked++
			found := r.search(ask(q))
			for _, text := range q.Evidence {
				if slices.Contains(found, text) {
					recall += 1 / float64(len(q.Evidence))
				}
			}
		}
	}
	return recall / float64(max(1, asked)), asked
}

func TestRecallByWords(t *testing.T) {
	for _, set := range testSets() {
		if set.floor == 0 {
			continue
		}
		t.Run(set.name, func(t *testing.T) {
			t.Parallel()
			loaded := set.load(t)
			got, asked := loaded.recallAt10(asWritten)
			t.Logf("%.3f over %d questions", got, asked)
			if got < set.floor {
				t.Errorf("recall@10 is %.3f, want %.2f", got, set.floor)
			}
			// Chat is where typos are made, and asking every set three times would take a minute.
			if set.name != "friends" && set.name != "molweni" {
				return
			}
			mistyped, asked := loaded.recallAt10(withTypo)
			clean, _ := loaded.recallAt10(withoutTypo)
			t.Logf("%.3f with a typo and %.3f without, over %d questions", mistyped, clean, asked)
			if clean-mistyped > 0.04 {
				t.Errorf("a typo costs %.3f, want at most 0.04", clean-mistyped)
			}
		})
	}
}

func TestARealModelAddsToRecall(t *testing.T) {
	if flag.NArg() != 2 {
		t.Skip("this test needs an embeddings server: go test -run RealModel -args URL MODEL")
	}
	settings := config.Embeddings{URL: flag.Arg(0), Name: flag.Arg(1)}
	embedder := embedding.Client{Settings: func() config.Embeddings { return settings }}
	for _, set := range testSets() {
		t.Run(set.name, func(t *testing.T) {
			loaded := set.load(t)
			byWords, _ := loaded.recallAt10(asWritten)
			englishByWords, _ := loaded.recallAt10(inEnglish)
			for _, r := range loaded.rooms {
				r.Meaning = &recall.Meaning{Embedder: embedder, Log: slog.Default()}
				r.must(jobs.Drain(t.Context(), time.Now, r.filler().Work))
			}
			withMeaning, _ := loaded.recallAt10(asWritten)
			t.Logf("%.3f by words, %.3f with meaning", byWords, withMeaning)
			if withMeaning < byWords {
				t.Error("meaning makes recall worse")
			}
			if english, asked := loaded.recallAt10(inEnglish); asked > 0 {
				t.Logf("asked in English: %.3f by words, %.3f with meaning", englishByWords, english)
			}
		})
	}
}
