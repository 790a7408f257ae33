package answer

import (
	"cmp"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/transcript"
)

const (
	// lineTokens keeps one long message from crowding out the others.
	lineTokens = 600
	// maxRecalledTokens bounds what recall adds to the cost of a question.
	maxRecalledTokens = 8000
)

// scene is what the model is shown. Every exported string but Now is a transcript line.
type scene struct {
	Now       string
	Recalled  []string
	Summary   string
	Recent    []string
	Quoted    string
	Question  string
	Documents []string
	// Attached means that pictures or PDFs go with the prompt, and Spoken that the answer will be a voice note.
	Attached, Spoken bool

	lines   *transcript.Writer
	shown   []store.Message
	summary store.Summary
}

// newScene fits as much of a question's context as there is room for.
func newScene(bot config.Bot, c surroundings, room transcript.TokenBudget) scene {
	s := scene{
		Now:   time.Now().In(bot.Location).Format("Monday 2 January 2006, 15:04 (MST)"),
		lines: transcript.New(bot.Name, bot.Location, slices.Concat(append(c.passages, c.recent, []store.Message{c.quoted, c.question})...)),
	}
	s.Question = s.lines.Line(c.question, int(room)/2)
	room.Take(s.Question)
	if line := s.lines.Line(c.quoted, int(room)/2); c.quoted.ID != 0 && room.Take(line) {
		s.Quoted = line
	}

	for _, document := range c.documents {
		if line := s.lines.Document(document, 2*int(room)/3); room.Take(line) {
			s.Documents = append(s.Documents, line)
		}
	}
	if line := s.lines.Summary(c.summary, int(room)/4); c.summary.Count > 0 && room.Take(line) {
		s.Summary, s.summary = line, c.summary
	}

	// The recent messages come first, but must leave recall some of a small window.
	forRecall := min(room/2, transcript.TokenBudget(len(c.passages))*lineTokens)
	room -= forRecall
	slices.Reverse(c.recent)
	recent := s.fit(c.recent, &room)
	if s.shown = append(s.shown, c.question); s.Quoted != "" {
		s.shown = append(s.shown, c.quoted)
	}
	room = min(room+forRecall, maxRecalledTokens)
	var recalled []placed
	for _, passage := range c.passages {
		recalled = append(recalled, s.fit(passage, &room)...)
	}
	s.Recent, s.Recalled = inOrder(recent), inOrder(recalled)
	return s
}

type placed struct {
	time time.Time
	id   chat.MessageID
	line string
}

// fit takes messages that aren't shown yet, until one has no room.
func (s *scene) fit(messages []store.Message, room *transcript.TokenBudget) []placed {
	var taken []placed
	for _, m := range messages {
		if slices.ContainsFunc(s.shown, func(other store.Message) bool { return other.ID == m.ID }) {
			continue
		}
		line := s.lines.Line(m, min(lineTokens, int(*room)))
		if !room.Take(line) {
			break
		}
		s.shown, taken = append(s.shown, m), append(taken, placed{m.Time, m.ID, line})
	}
	return taken
}

func inOrder(messages []placed) []string {
	slices.SortFunc(messages, func(a, b placed) int { return cmp.Or(a.time.Compare(b.time), cmp.Compare(a.id, b.id)) })
	lines := make([]string, len(messages))
	for i, m := range messages {
		lines[i] = m.line
	}
	return lines
}
