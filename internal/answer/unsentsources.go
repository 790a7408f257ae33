package answer

import (
	"context"
	"crypto/sha256"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// Sources names what an unsent answer repeats. It holds none of the messages' words, so it may be kept after they
// are erased.
type Sources struct {
	group     chat.GroupID
	messages  []sourceMessage
	summaries []store.Range
	lessons   []int64
	responses []store.Response
}

type sourceMessage struct {
	id   chat.MessageID
	hash [sha256.Size]byte
}

func hashOfWords(m store.Message) [sha256.Size]byte {
	return sha256.Sum256([]byte(m.Text + "\x00" + m.Preview))
}

// add records what one draft of the answer repeats.
func (s *Sources) add(draft Draft) {
	for _, m := range slices.Concat(draft.Repeats, draft.UseSources) {
		// The question itself was never stored.
		if m.ID != 0 {
			s.messages = append(s.messages, sourceMessage{m.ID, hashOfWords(m)})
		}
	}
	if draft.Summarises.Count > 0 {
		s.summaries = append(s.summaries, draft.Summarises)
	}
	for _, lesson := range draft.RepeatsLessons {
		s.lessons = append(s.lessons, lesson.ID)
	}
	s.responses = slices.Concat(s.responses, draft.Responses, draft.SummarisedResponses)
}

// Check returns ErrSourceChanged if any of the sources has been edited or erased.
func (s *Sources) Check(ctx context.Context, db store.Reader) error {
	for _, source := range s.messages {
		current, found, err := db.Message(ctx, source.id)
		if err != nil {
			return err
		}
		if !found || hashOfWords(current) != source.hash {
			return ErrSourceChanged
		}
	}
	for _, span := range s.summaries {
		isIntact, err := db.Intact(ctx, s.group, span)
		if err != nil {
			return err
		}
		if !isIntact {
			return ErrSourceChanged
		}
	}
	for _, id := range s.lessons {
		_, found, err := db.Lesson(ctx, id)
		if err != nil {
			return err
		}
		if !found {
			return ErrSourceChanged
		}
	}
	mayTell, err := db.MayStillTell(ctx, s.responses)
	if err != nil {
		return err
	}
	if !mayTell {
		return ErrSourceChanged
	}
	return nil
}
