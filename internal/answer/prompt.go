package answer

import (
	"context"
	"embed"
	"errors"
	"slices"
	"time"

	"beckon/internal/chat"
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
	// headingTokens is for the words of the prompt's template.
	headingTokens = 290
	// pictureTokens is about what a picture costs.
	pictureTokens = 1600
	// lineTokens keeps one long message from crowding out the others.
	lineTokens = 600
	// maxRecalledTokens bounds what recall adds to the cost of a question.
	maxRecalledTokens = 8000
)

var errPDFTooLong = errors.New("the PDF has more pages than the model's window holds")

// prompt is a request to the model, and the parts of the history that are in it.
type prompt struct {
	request model.Request
	shown   []store.Message
	// summary is the running summary if it is shown, and else zero.
	summary store.Summary
}

// systemData fills system.tmpl.
type systemData struct {
	config.Bot
	Sarcasm int
}

// promptData fills question.tmpl. Every string but Now is a transcript line.
type promptData struct {
	Now       string
	Recalled  []string
	Summary   string
	Recent    []string
	Quoted    string
	Question  string
	Documents []string
	// Attached means that pictures or PDFs go with the prompt, and Spoken that the answer will be a voice note.
	Attached, Spoken bool
}

// promptBuilder adds the parts of a prompt in order of importance, until its tokens are spent.
type promptBuilder struct {
	prompt
	data   promptData
	lines  *transcript.Writer
	budget transcript.TokenBudget
}

// Setup is the part of the request that all of a group's questions share, so that a back end can get ready for it.
func (a *Answerer) Setup(ctx context.Context, bot config.Bot, group chat.GroupID) (model.Setup, error) {
	sarcasm, err := a.DB.Sarcasm(ctx, group)
	if err != nil {
		return model.Setup{}, err
	}
	system, err := prompts.Fill(templates, "system.tmpl", systemData{bot, sarcasm})
	if err != nil {
		return model.Setup{}, err
	}
	return model.Setup{System: system, WebSearch: bot.WebSearch, WebFetch: bot.WebFetch}, nil
}

// buildPrompt puts a question in as much of its context as the model's window holds.
// It returns errPDFTooLong if the question points at a PDF that doesn't fit.
func (a *Answerer) buildPrompt(ctx context.Context, c Conversation, attached attachments, spoken bool) (prompt, error) {
	setup, err := a.Setup(ctx, c.Bot, c.Group)
	if err != nil {
		return prompt{}, err
	}
	found, err := a.readContext(ctx, c)
	if err != nil {
		return prompt{}, err
	}
	b := newPromptBuilder(c, found, a.DB.Now())
	b.request.Setup = setup
	b.budget = transcript.TokenBudget(infer.PromptTokens(a.Infer.Settings.Current().Model, setup) - headingTokens)
	b.data.Spoken = spoken

	if err := b.addPicturesAndPDFs(attached); err != nil {
		return prompt{}, err
	}
	b.addQuestion(c.Question, found.quoted)
	b.addTextFiles(attached)
	b.addSummary(found.summary)
	b.addHistory(found, c.Question)

	if b.request.Prompt, err = prompts.Fill(templates, "question.tmpl", b.data); err != nil {
		return prompt{}, err
	}
	return b.prompt, nil
}

func newPromptBuilder(c Conversation, found promptContext, now time.Time) *promptBuilder {
	// The writer must know every sender beforehand, to number those who share a name.
	everyone := slices.Concat(slices.Concat(found.passages...), found.recent, []store.Message{found.quoted, c.Question})
	return &promptBuilder{
		data:  promptData{Now: now.In(c.Bot.Location).Format("Monday 2 January 2006, 15:04 (MST)")},
		lines: transcript.New(c.Bot.Name, c.Bot.Location, everyone),
	}
}

// addPicturesAndPDFs leaves out a guessed PDF that doesn't fit.
func (b *promptBuilder) addPicturesAndPDFs(attached attachments) error {
	var forPictures transcript.TokenBudget
	for _, file := range attached.files {
		if file.Text != "" {
			continue
		}
		if file.Attachment.MediaType != model.PDF {
			forPictures += pictureTokens
			b.request.Attachments = append(b.request.Attachments, file.Attachment)
			continue
		}
		cost := transcript.TokenBudget(file.Attachment.PDFTokens())
		// One line's tokens must be left for the question.
		if cost+lineTokens <= b.budget {
			b.budget -= cost
			b.request.Attachments = append(b.request.Attachments, file.Attachment)
		} else if !attached.guessed {
			return errPDFTooLong
		}
	}
	// Small local models spend far less on a picture than Claude does, so the text keeps a third of the tokens.
	b.budget = max(b.budget/3, b.budget-forPictures)
	b.data.Attached = len(b.request.Attachments) > 0
	return nil
}

func (b *promptBuilder) addQuestion(question, quoted store.Message) {
	b.data.Question = b.lines.Line(question, int(b.budget)/2)
	b.budget.Take(b.data.Question)
	if quoted.ID == 0 {
		return
	}
	line := b.lines.Line(quoted, int(b.budget)/2)
	if b.budget.Take(line) {
		b.data.Quoted = line
	}
}

func (b *promptBuilder) addTextFiles(attached attachments) {
	for _, file := range attached.files {
		if file.Text == "" {
			continue
		}
		document := file.message
		document.Text = file.Text
		line := b.lines.Document(document, 2*int(b.budget)/3)
		if b.budget.Take(line) {
			b.data.Documents = append(b.data.Documents, line)
		}
	}
}

func (b *promptBuilder) addSummary(summary store.Summary) {
	if summary.Count == 0 {
		return
	}
	line := b.lines.Summary(summary, int(b.budget)/4)
	if b.budget.Take(line) {
		b.data.Summary = line
		b.summary = summary
	}
}

// addHistory adds the recent messages, newest first, and then the passages that a search found.
func (b *promptBuilder) addHistory(found promptContext, question store.Message) {
	// In a small window the recent messages would take everything, so up to half is kept back from them.
	keptBack := min(b.budget/2, transcript.TokenBudget(len(found.passages))*lineTokens)
	b.budget -= keptBack
	newestFirst := slices.Clone(found.recent)
	slices.Reverse(newestFirst)
	b.data.Recent = inChatOrder(b.takeLines(newestFirst))

	// The quoted message may stand among the recent ones, to show its place, but a search doesn't bring it again.
	b.shown = append(b.shown, question)
	if b.data.Quoted != "" {
		b.shown = append(b.shown, found.quoted)
	}

	b.budget = min(b.budget+keptBack, maxRecalledTokens)
	var recalled []placedLine
	for _, passage := range found.passages {
		recalled = append(recalled, b.takeLines(passage)...)
	}
	b.data.Recalled = inChatOrder(recalled)
}

// placedLine is a message's line with its place in the history.
type placedLine struct {
	place store.Position
	line  string
}

// takeLines writes the messages that aren't shown yet, until one doesn't fit.
func (b *promptBuilder) takeLines(messages []store.Message) []placedLine {
	var taken []placedLine
	for _, message := range messages {
		isShown := slices.ContainsFunc(b.shown, func(other store.Message) bool { return other.ID == message.ID })
		if isShown {
			continue
		}
		line := b.lines.Line(message, min(lineTokens, int(b.budget)))
		if !b.budget.Take(line) {
			break
		}
		b.shown = append(b.shown, message)
		taken = append(taken, placedLine{message.Position(), line})
	}
	return taken
}

func inChatOrder(placed []placedLine) []string {
	slices.SortFunc(placed, func(a, b placedLine) int { return a.place.Compare(b.place) })
	lines := make([]string, len(placed))
	for i, p := range placed {
		lines[i] = p.line
	}
	return lines
}
