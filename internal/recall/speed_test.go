package recall_test

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/recall"
	"beckon/internal/store"
)

// babble makes words with the skewed frequencies of a language, the commonest being function words.
type babble struct {
	*rand.Zipf
	common []string
}

func newBabble() babble {
	return babble{
		rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.07, 2.7, 50_000),
		strings.Fields("the i to a you and it is that of in for we on have my so be was with are this but not at do can just what me if about when did who"),
	}
}

func (b babble) word(rank uint64) string {
	if rank < uint64(len(b.common)) {
		return b.common[rank]
	}
	var word []byte
	for ; rank > 0; rank /= 40 {
		word = append(word, "bdfgkmnp"[rank%8], "aoiuw"[rank/8%5])
	}
	return string(word)
}

func (b babble) message(i int) string {
	words := make([]string, 3+i%15)
	for i := range words {
		words[i] = b.word(b.Uint64())
	}
	return strings.Join(words, " ")
}

func (b babble) topic() string {
	for {
		if rank := b.Uint64(); rank >= uint64(len(b.common)) {
			return b.word(rank)
		}
	}
}

// BenchmarkSearch reports a search's time as a share of a plain FTS5 query's for the same words.
func BenchmarkSearch(b *testing.B) {
	for _, size := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			r, words := newRoom(b), newBabble()
			senders := strings.Fields("Dana Omer Ruth Tom Noa Lior Gil Maya")
			start := time.Now()
			for i := range size / 500 {
				r.repeats(500, senders[i%len(senders)], words.message)
			}
			b.Logf("stored at %v a message", time.Since(start)/time.Duration(size))
			plain, err := sql.Open("sqlite", r.path)
			r.must(err)
			defer plain.Close()
			var bytes int
			r.must(plain.QueryRow(`SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`).Scan(&bytes))
			b.Logf("%d bytes a message", bytes/size)
			_, err = plain.Exec(`CREATE VIRTUAL TABLE plain USING fts5 (text, tokenize = 'porter unicode61');
				INSERT INTO plain (rowid, text) SELECT id, text FROM messages`)
			r.must(err)
			for _, shape := range []struct{ name, text string }{
				{"question", "when did we %s the %s %s"},
				{"sender and period", "what did Dana say about the %s %s %s last February"},
				{"keywords", "%s %s %s"},
				// No word of the history has a "z".
				{"one typo", "when did we %s the %s %sz"},
				{"two typos", "when did we %s the %sz %sz"},
			} {
				var questions []string
				for range 20 {
					questions = append(questions, fmt.Sprintf(shape.text, words.topic(), words.topic(), words.topic()))
				}
				b.Run(shape.name, func(b *testing.B) { compare(b, r, plain, questions) })
			}
		})
	}
}

func compare(b *testing.B, r *room, plain *sql.DB, questions []string) {
	var ours, theirs time.Duration
	var before, after runtime.MemStats
	var searches float64
	runtime.ReadMemStats(&before)
	for b.Loop() {
		for _, question := range questions {
			start := time.Now()
			r.search(question)
			between := time.Now()
			var found int
			r.must(plain.QueryRow(`SELECT COUNT(text) FROM (SELECT text FROM plain WHERE plain MATCH $1 ORDER BY rank LIMIT 10)`,
				strings.ReplaceAll(question, " ", " OR ")).Scan(&found))
			ours, theirs, searches = ours+between.Sub(start), theirs+time.Since(between), searches+1
		}
	}
	runtime.ReadMemStats(&after)
	b.ReportMetric(float64(ours)/float64(theirs), "ratio")
	b.ReportMetric(ours.Seconds()*1000/searches, "ms/search")
	b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/1e6/searches, "MB/search")
}

// BenchmarkTools times what the model's tools ask for, in a history where one message in a hundred is a call.
func BenchmarkTools(b *testing.B) {
	const size = 100_000
	r, words := newRoom(b), newBabble()
	senders := strings.Fields("Dana Omer Ruth Tom Noa Lior Gil Maya")
	first := r.says("Dana", "hello")
	for i := range size / 100 {
		r.repeats(99, senders[i%len(senders)], words.message)
		r.calls("Omer", "@claude "+words.message(i))
	}
	for name, narrow := range map[string]func(*recall.Query){
		"plain":      func(*recall.Query) {},
		"with calls": func(q *recall.Query) { q.WithCalls = true },
		"one sender": func(q *recall.Query) { q.Senders = []chat.MemberID{first.Sender.ID} },
		"one week":   func(q *recall.Query) { q.Until = first.Time.AddDate(0, 0, 7) },
	} {
		b.Run(name, func(b *testing.B) {
			topics := newBabble()
			for b.Loop() {
				q := r.query(topics.topic() + " " + topics.topic() + " " + topics.topic())
				narrow(&q)
				r.run(q)
			}
		})
	}
	b.Run("a stretch of everything", func(b *testing.B) {
		for b.Loop() {
			_, _, err := r.DB.Stretch(b.Context(), store.Stretch{Group: r.group, Limit: 100})
			r.must(err)
		}
	})
}
