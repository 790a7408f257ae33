package digest

import (
	"context"
	"embed"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/model"
	"beckon/internal/organiser"
	"beckon/internal/prompts"
	"beckon/internal/store"
	"beckon/internal/transcript"
)

//go:embed prompts/*.tmpl
var templates embed.FS

const (
	// maxCallTokens is the most that one call reads: past it, even a large model skims.
	maxCallTokens = 24000
	// taskTokens is for the words of the task, and questionTokens for the member's.
	taskTokens, questionTokens = 190, 120
	// fanIn is how many stages one call can read, so that each round shrinks the whole.
	fanIn = 4
	// frameTokens is what a summary's line costs without its text.
	frameTokens = 64
	// headingChars is for the prefix and the line that says what is covered.
	headingChars = 150
)

// promptWriter writes one job's prompts.
type promptWriter struct {
	bot      config.Bot
	setup    model.Setup
	lines    *transcript.Writer
	question store.Message
	// budget is the tokens that one call has for the chat.
	budget int
}

// piece is a message or a summary, as a line of a prompt.
type piece struct {
	store.Range
	// level is 0 for a message.
	level  int
	line   string
	tokens int
	// responses are those that a message's line may show. For a summary's line, stored is the summary.
	responses []store.Response
	stored    store.Summary
}

// systemData fills system.tmpl.
type systemData struct{ MarksOrganisers bool }

// task fills task.tmpl. Request is the line of the member who asked, and Chars the length to write.
type task struct {
	Lines   []string
	Request string
	Final   bool
	Chars   int
}

// newPromptWriter takes the member's message that asked for the summary, or zero if no one did.
func (s *Summariser) newPromptWriter(
	ctx context.Context, bot config.Bot, group chat.GroupID, question store.Message,
) (*promptWriter, error) {
	organisers, err := organiser.Read(ctx, s.DB.Reader, s.Infer.Settings.Current(), group)
	if err != nil {
		return nil, err
	}
	lines := transcript.New(bot.Name, bot.Location, []store.Message{question})
	lines.Organisers = organisers
	system, err := prompts.Fill(templates, "system.tmpl", systemData{MarksOrganisers: !organisers.IsEmpty()})
	if err != nil {
		return nil, err
	}
	setup := model.Setup{System: system}
	available := infer.PromptTokens(s.Infer.Settings.Current().Model, setup) - taskTokens - questionTokens
	return &promptWriter{
		bot:      bot,
		setup:    setup,
		lines:    lines,
		question: question,
		budget:   max(1, min(maxCallTokens, available)),
	}, nil
}

// loadResponses has the lines of these messages show the reactions and answers that they have now.
func (s *Summariser) loadResponses(ctx context.Context, w *promptWriter, messages []store.Message) error {
	responses, err := s.DB.ResponsesTo(ctx, messages)
	if err != nil {
		return err
	}
	w.lines.SetResponses(messages, responses)
	return nil
}

func newPiece(span store.Range, level int, line string) piece {
	return piece{Range: span, level: level, line: line, tokens: model.Tokens(line) + 1}
}

func (w *promptWriter) messagePiece(m store.Message) piece {
	p := newPiece(m.Range(), 0, w.lines.Line(m, w.budget/3))
	p.responses = w.lines.ResponsesTo(m.ID)
	return p
}

func (w *promptWriter) summaryPiece(s store.Summary) piece {
	p := newPiece(s.Range, max(1, s.Level), w.lines.Summary(s, w.budget/fanIn))
	p.stored = s
	return p
}

// stageChars is the length to ask of a stage, so that it is seldom cut when a later call reads it.
func (w *promptWriter) stageChars() int {
	const shortest, longest = 40, 3000
	tokens := w.budget/fanIn - frameTokens
	// Hebrew takes up to three tokens for two letters.
	return min(max(tokens*2/3, shortest), longest)
}

// summaryRequest asks for a stage, or for the final summary at the length of a reply.
func (w *promptWriter) summaryRequest(pieces []piece, final bool) (model.Request, error) {
	t := task{Final: final, Chars: w.stageChars()}
	if final {
		t.Chars = max(w.bot.MaxReplyChars-headingChars, w.bot.MaxReplyChars/2)
	}
	if final && w.question.ID != 0 {
		t.Request = w.lines.Line(w.question, questionTokens)
	}
	return w.fillRequest(t, pieces)
}

func (w *promptWriter) fillRequest(t task, pieces []piece) (model.Request, error) {
	for _, p := range pieces {
		t.Lines = append(t.Lines, p.line)
	}
	prompt, err := prompts.Fill(templates, "task.tmpl", t)
	return model.Request{Setup: w.setup, Prompt: prompt}, err
}
