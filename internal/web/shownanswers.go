package web

import (
	"crypto/rand"
	"slices"
	"sync"

	"beckon/internal/answer"
)

// maxShownAnswers is how many of the latest answers a refresh can check. An older one is taken off its page.
const maxShownAnswers = 100

// shownAnswers remembers the sources of the answers that the ask page gave. Only the browser has their text.
type shownAnswers struct {
	mu      sync.Mutex
	answers []shownAnswer
}

type shownAnswer struct {
	id      string
	sources answer.Sources
}

// add returns the ID by which the page's refreshes name the answer.
func (s *shownAnswers) add(sources answer.Sources) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.answers) == maxShownAnswers {
		s.answers = slices.Delete(s.answers, 0, 1)
	}
	id := rand.Text()
	s.answers = append(s.answers, shownAnswer{id, sources})
	return id
}

func (s *shownAnswers) find(id string) (answer.Sources, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, shown := range s.answers {
		if shown.id == id {
			return shown.sources, true
		}
	}
	return answer.Sources{}, false
}
