package web_test

import (
	"context"
	"database/sql"
	"net/http"
	"testing"
	"time"
)

// BenchmarkLoad compares a history of a million messages with one of a hundred thousand. Either has
// a message every five minutes up to now, and one in twenty is an answered question.
func BenchmarkLoad(b *testing.B) {
	small, large := filledSite(b, 100_000), filledSite(b, 1_000_000)
	load := func(s *site) float64 {
		start := time.Now()
		s.expect(s.get("/"), http.StatusOK)
		return time.Since(start).Seconds() * 1000
	}
	contains(b, small.expect(small.get("/"), http.StatusOK), "100,000 in memory")
	contains(b, large.expect(large.get("/"), http.StatusOK), "1,000,000 in memory")
	var smallTime, largeTime float64
	for b.Loop() {
		smallTime += load(small)
		largeTime += load(large)
	}
	b.ReportMetric(smallTime/float64(b.N), "ms/100k")
	b.ReportMetric(largeTime/float64(b.N), "ms/1M")
	b.ReportMetric(largeTime/smallTime, "ratio")
}

func filledSite(b *testing.B, messages int) *site {
	s := newSite(b)
	// Probes are spaced out, and that pause would hide the page's own cost.
	s.ProbeStorage = func(context.Context) error { return nil }
	db, err := sql.Open("sqlite", s.Home.Database())
	must(b, err)
	defer db.Close()
	_, err = db.Exec(`
		WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < $1)
		INSERT INTO messages (group_id, member_id, source, sent_at, kind, text, terms, digest)
		SELECT $2, $3, 'whatsapp', $4 - ($1 - n) * 300000, 'text', 'when do we meet', 'meet', 0 FROM counted`,
		messages, s.group, s.dana.ID, time.Now().UnixMilli())
	must(b, err)
	_, err = db.Exec(`
		INSERT INTO decisions (group_id, member_id, message_id, decided_at, reason)
		SELECT group_id, member_id, id, sent_at, CASE id % 20 WHEN 0 THEN 'answered' ELSE 'not_called' END FROM messages;
		INSERT INTO questions (group_id, member_id, message_id, decision_id, asked_at, accepted_at, finished_at, state,
			awaited, awaited_for, reply_sent)
		SELECT group_id, member_id, message_id, id, decided_at, decided_at, decided_at + 3000, 'answered', '', 0, 1
		FROM decisions WHERE reason = 'answered';
		INSERT INTO model_calls (group_id, purpose, backend, model, started_at, milliseconds, input_tokens, output_tokens,
			cache_read_tokens, cache_write_tokens, web_searches, cost_usd, fault, detail)
		SELECT group_id, 'answer', 'openai', 'small', accepted_at, 3000, 900, 90, 0, 0, 0, 0.01, '', '' FROM questions`)
	must(b, err)
	return s
}
