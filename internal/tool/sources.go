package tool

import (
	"context"
	"slices"
	"strings"

	"beckon/internal/store"
	"beckon/internal/terms"
	"beckon/internal/transcript"
)

// sources gives an Effect its Sources method.
type sources []store.Message

// Sources are the messages whose words the effect repeats.
func (s sources) Sources() []store.Message { return s }

// sourcesOf works out which of the things that the model was shown have gone into a text that will be kept.
func (s *Session) sourcesOf(ctx context.Context, text string) (sources, error) {
	request := s.Asker.Message
	found := transcript.Borrowed(text, request.Text, s.Shown)
	// What was taken from a file can't be checked, so every file counts, unless the asker wrote all of the words.
	requested := terms.Strict(request.Text)
	if slices.ContainsFunc(terms.Strict(text), func(term string) bool { return !slices.Contains(requested, term) }) {
		found = appendNew(found, s.Opened)
	}
	behind, err := s.behindKept(ctx, func(kept string) bool {
		return len(transcript.Borrowed(text, request.Text, []store.Message{{Text: kept}})) > 0
	})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(appendNew(found, behind), func(m store.Message) bool { return m.ID == request.ID }), nil
}

// sourcesOfOptions returns the messages that have the whole of a poll's option, such as the name of a place, which
// is too short to count as a repeat otherwise. One word alone is in too many messages to show where it came from.
func (s *Session) sourcesOfOptions(options []string) []store.Message {
	var found []store.Message
	for _, option := range options {
		holdsOption := func(m store.Message) bool {
			return len(transcript.Repeated(m.Words(), []store.Message{{Text: option}})) > 0
		}
		if len(strings.Fields(option)) < 2 || holdsOption(s.Asker.Message) {
			continue
		}
		for _, m := range s.Shown {
			if holdsOption(m) {
				found = append(found, m)
			}
		}
	}
	return found
}

// SourcesOfUses are the messages that the recorded arguments may have taken a word from. A query is only a word or
// two, so any shared word counts.
func (s *Session) SourcesOfUses(ctx context.Context) ([]store.Message, error) {
	used := map[string]bool{}
	for _, use := range s.Uses {
		for _, term := range terms.Strict(use.Arguments) {
			used[term] = true
		}
	}
	if len(used) == 0 {
		return nil, nil
	}
	sharesWord := func(text string) bool {
		return slices.ContainsFunc(terms.Strict(text), func(term string) bool { return used[term] })
	}
	found := slices.Clone(s.Opened)
	for _, m := range s.Shown {
		if sharesWord(m.Words()) {
			found = append(found, m)
		}
	}
	behind, err := s.behindKept(ctx, sharesWord)
	return appendNew(found, behind), err
}

// behindKept returns the messages that the shown reminders and lessons were made from, for those whose words were used.
func (s *Session) behindKept(ctx context.Context, wasUsed func(words string) bool) ([]store.Message, error) {
	var found []store.Message
	for _, reminder := range s.Reminders {
		if !wasUsed(reminder.Subject) {
			continue
		}
		madeFrom, err := s.History.DB.ReminderSources(ctx, reminder.ID)
		if err != nil {
			return nil, err
		}
		found = appendNew(found, madeFrom)
	}
	for _, shown := range s.Lessons {
		if !wasUsed(shown.Text) {
			continue
		}
		madeFrom, err := s.History.DB.LessonSources(ctx, shown.ID)
		if err != nil {
			return nil, err
		}
		found = appendNew(found, madeFrom)
	}
	return found, nil
}

// appendNew appends the messages that a list doesn't have yet.
func appendNew(list, more []store.Message) []store.Message {
	for _, m := range more {
		if !slices.ContainsFunc(list, func(listed store.Message) bool { return listed.ID == m.ID }) {
			list = append(list, m)
		}
	}
	return list
}
