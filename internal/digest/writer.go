package digest

import (
	"embed"

	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/model"
	"beckon/internal/prompts"
	"beckon/internal/store"
	"beckon/internal/transcript"
)

//go:embed prompts/*.tmpl
var templates embed.FS

const (
	// maxRoom is the most that one call reads: past it, even a large model skims.
	maxRoom = 24000
	// taskTokens is for the words of the task, and requestTokens for the member's.
	taskTokens, requestTokens = 130, 120
	// A stage may take this share of a call, so that each round shrinks the whole.
	fanIn = 4
	// frameTokens is what a summary's line costs without its text.
	frameTokens = 64
	// headingChars is for the prefix and the line that says what is covered.
	headingChars = 150
)

// writer writes one job's prompts.
type writer struct {
	bot   config.Bot
	setup model.Setup
	lines *transcript.Writer
	asker store.Message
	// room is the tokens that one call has for the chat.
	room int
}

// piece is a message or a summary, as a line of a prompt.
type piece struct {
	store.Range
	// level is 0 for a message.
	level  int
	line   string
	tokens int
}

type task struct {
	Lines   []string
	Request string
	Final   bool
	Chars   int
}

func (s *Summariser) newWriter(bot config.Bot, request store.Message) (*writer, error) {
	system, err := prompts.Fill(templates, "system.tmpl", task{})
	if err != nil {
		return nil, err
	}
	w := &writer{bot: bot, setup: model.Setup{System: system}, asker: request, lines: transcript.New(bot.Name, bot.Location, []store.Message{request})}
	w.room = max(1, min(maxRoom, infer.PromptTokens(s.Infer.Settings.Current().Model, w.setup)-taskTokens-requestTokens))
	return w, nil
}

func newPiece(span store.Range, level int, line string) piece {
	return piece{span, level, line, model.Tokens(line) + 1}
}

func (w *writer) message(m store.Message) piece {
	return newPiece(m.Range(), 0, w.lines.Line(m, w.room/3))
}

func (w *writer) summary(s store.Summary) piece {
	return newPiece(s.Range, max(1, s.Level), w.lines.Summary(s, w.room/fanIn))
}

// noteChars is the length to ask of a stage, so that it is seldom cut. Hebrew takes up to three tokens for two letters.
func (w *writer) noteChars() int { return min(max((w.room/fanIn-frameTokens)*2/3, 40), 3000) }

func (w *writer) request(pieces []piece, final bool) (model.Request, error) {
	t := task{Final: final, Chars: w.noteChars()}
	if final {
		t.Chars = max(w.bot.MaxReplyChars-headingChars, w.bot.MaxReplyChars/2)
	}
	if final && w.asker.ID != 0 {
		t.Request = w.lines.Line(w.asker, requestTokens)
	}
	return w.write(t, pieces)
}

func (w *writer) write(t task, pieces []piece) (model.Request, error) {
	for _, p := range pieces {
		t.Lines = append(t.Lines, p.line)
	}
	prompt, err := prompts.Fill(templates, "task.tmpl", t)
	return model.Request{Setup: w.setup, Prompt: prompt}, err
}
