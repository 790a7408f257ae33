package answer

import (
	"context"
	"sync"

	"beckon/internal/store"
)

// stranded are the questions whose turn ended in an error or a panic. Their leases would hold up their
// groups until the questions were stale, and on a full disk can't be ended at once.
type stranded struct {
	mu        sync.Mutex
	questions []store.Question
}

func (s *stranded) add(question store.Question) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.questions = append(s.questions, question)
}

// release puts them back in line.
func (s *stranded) release(ctx context.Context, db *store.DB) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.questions) > 0 {
		if err := db.Write(ctx, func(tx *store.Tx) error { return tx.ReleaseQuestion(ctx, s.questions[0]) }); err != nil {
			return err
		}
		s.questions = s.questions[1:]
	}
	return nil
}
