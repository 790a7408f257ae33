package answer

import (
	"context"
	"embed"
	"errors"
	"slices"
	"strings"
	"time"

	"beckon/internal/calendar"
	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/model"
	"beckon/internal/prompts"
	"beckon/internal/store"
	"beckon/internal/tool"
	"beckon/internal/transcript"
)

//go:embed prompts/*.tmpl
var templates embed.FS

const (
	// lineTokens keeps one long message from crowding out the others.
	lineTokens = tool.LineTokens
	// reminderTokens bounds the list of pending reminders.
	reminderTokens = 3000
	// resultsTokens is the most that the history leaves free for the results of tools.
	resultsTokens = 24000
)

var errPDFTooLong = errors.New("the PDF has more pages than the model's window holds")

// prompt is a request to the model, and the parts of the history that are in it.
type prompt struct {
	request model.Request
	shown   []store.Message
	// isWhole means that shown has the whole history up to the question.
	isWhole bool
	// summary is the running summary if it is shown, and else zero.
	summary   store.Summary
	reminders []store.Reminder
	// lessons are the notes, items and documents that are shown.
	lessons []store.Lesson
	lines   *transcript.Writer
	// budget is the tokens that are left.
	budget transcript.TokenBudget
}

// promptData fills question.tmpl. Every string but Now and NextDays is written by package transcript.
type promptData struct {
	Notes []string
	// MoreNotes counts those that didn't fit.
	MoreNotes int
	Lists     []string
	// ItemsLeftOut counts the items of lists that didn't fit.
	ItemsLeftOut int

	Senders string
	Pinned  []string
	// UnseenPins counts the pinned messages that the history lacks, or that didn't fit.
	UnseenPins int

	// DocumentNames is empty if the group has no documents, or if their names don't fit.
	DocumentNames string
	HasDocuments  bool
	Passages      []string

	Recalled []string
	Summary  string
	Recent   []string
	// IsWhole means that Recalled and Recent are the whole history up to the question.
	IsWhole bool

	Announcements []string
	// CanSearchAnnouncements means that the history tools reach the announcements too.
	CanSearchAnnouncements bool

	Reminders []string
	// MoreReminders counts those that didn't fit.
	MoreReminders  int
	HasNoReminders bool

	// EarlierTurns are the last of an owner's direct chat.
	EarlierTurns []string

	Now, NextDays string
	Quoted        string
	Question      string
	Documents     []string
	// IsReply with no Quoted means that the model can't see what the question replies to.
	IsReply bool
	// FileNotes are Beckon's own words on what the model has of the question's files.
	FileNotes []string
	// Attached means that pictures or PDFs go with the prompt, and Spoken that the answer will be a voice note.
	Attached, Spoken, HasTools bool
}

// promptBuilder adds the parts of a prompt in order of importance, until its tokens are spent.
type promptBuilder struct {
	prompt
	data promptData
	// isShown has the IDs of the prompt's shown messages.
	isShown map[chat.MessageID]bool
}

// buildPrompt puts a question in as much of its context as the model's window holds.
// It returns errPDFTooLong if the question points at a PDF that doesn't fit.
func (a *Answerer) buildPrompt(ctx context.Context, c Conversation, attached attachments, spoken bool) (prompt, error) {
	found, err := a.readContext(ctx, c)
	if err != nil {
		return prompt{}, err
	}
	setup, err := a.setupWith(ctx, c, found.notes, found.organisers)
	if err != nil {
		return prompt{}, err
	}
	if found.isShort {
		built, err := a.fillPrompt(ctx, c, setup, found, attached, spoken)
		if err != nil {
			return prompt{}, err
		}
		if built.isWhole {
			return built, nil
		}
		found.older, found.isShort = nil, false
	}
	window := infer.PromptTokens(a.Infer.Settings.Current().Model, setup)
	if found.passages, err = a.recallPassages(ctx, c, found, min(c.Bot.RecallTokens, window)); err != nil {
		return prompt{}, err
	}
	return a.fillPrompt(ctx, c, setup, found, attached, spoken)
}

// fillPrompt writes a prompt from what was found.
func (a *Answerer) fillPrompt(
	ctx context.Context, c Conversation, setup model.Setup, found promptContext, attached attachments, spoken bool,
) (prompt, error) {
	b := newPromptBuilder(c, found, a.DB.Now())
	b.request.Setup = setup
	if err := a.loadResponses(ctx, b.lines, found); err != nil {
		return prompt{}, err
	}
	b.budget = transcript.TokenBudget(infer.PromptTokens(a.Infer.Settings.Current().Model, setup))
	b.data.Spoken = spoken
	b.data.CanSearchAnnouncements = c.AnnouncementGroup != 0 && c.HasTools && c.Bot.Recall
	if c.HasTools {
		if err := b.addTools(c, a.DB.Now()); err != nil {
			return prompt{}, err
		}
	}
	documents, err := found.waitForDocuments()
	if err != nil {
		return prompt{}, err
	}
	if err := b.spendOnHeadings(&a.parsed, c, found, documents, attached); err != nil {
		return prompt{}, err
	}

	b.addFileNotes(attached.notes...)
	if err := b.addPicturesAndPDFs(attached); err != nil {
		return prompt{}, err
	}
	b.addQuestion(c.Question, found.quoted)
	b.addTextFiles(attached)
	b.addVideoTranscripts(attached, c.Question, found.quoted)
	b.addNotes(found.notes, found.searchText)
	if c.isDirect() {
		b.addEarlierTurns(c)
	}
	b.addDocuments(documents)
	pinned := b.addPins(found.pins)
	b.addLists(c.Lists, found.searchText)
	b.addReminders(found.reminders)
	b.addSenders(found.senders)

	var forResults transcript.TokenBudget
	if c.HasTools {
		forResults = min(b.budget/2, resultsTokens)
	}
	b.budget -= forResults
	b.addAnnouncements(found.announcements)
	b.addSummary(found.summary)
	b.addHistory(found, c.Question, transcript.TokenBudget(c.Bot.RecallTokens))
	b.markShown(pinned...)
	b.budget += forResults

	filled, err := prompts.FillFrom(&a.parsed, templates, "question.tmpl", b.data)
	if err != nil {
		return prompt{}, err
	}
	b.request.Prompt = strings.TrimLeft(filled, "\n")
	return b.prompt, nil
}

func newPromptBuilder(c Conversation, found promptContext, now time.Time) *promptBuilder {
	// The writer must know every sender beforehand, to number those who share a name.
	everyone := slices.Concat(
		slices.Concat(found.passages...), found.older, found.recent, found.pins.Messages, found.announcements,
		[]store.Message{found.quoted, c.Question})
	b := &promptBuilder{data: promptData{Now: now.In(c.Bot.Location).Format("Monday 2 January 2006, 15:04 (MST)")}}
	b.isShown = map[chat.MessageID]bool{}
	b.lines = transcript.New(c.Bot.Name, c.Bot.Location, everyone)
	b.lines.Organisers = found.organisers
	return b
}

// addTools offers the group's tools, and has the prompt give what their arguments need.
func (b *promptBuilder) addTools(c Conversation, now time.Time) error {
	tools, err := tool.Offered(c.Bot, c.isInChat())
	if err != nil {
		return err
	}
	if c.isDirect() {
		tools = tool.OnlyReading(tools)
	}
	b.request.Toolbox.Tools = tools
	b.budget -= transcript.TokenBudget(model.ToolTokens(tools))
	b.lines.ShowsIDs = true
	b.data.HasTools = true
	b.data.HasNoReminders = c.isInChat() && !c.isDirect() && c.Bot.Reminders != config.Nobody

	// Models often work out a weekday's date wrongly.
	days := make([]string, 7)
	for i := range days {
		days[i] = calendar.Date(now.In(c.Bot.Location)).AddDate(0, 0, i+1).Format("Mon 2006-01-02")
	}
	b.data.NextDays = strings.Join(days, ", ")
	return nil
}

func (b *promptBuilder) addSenders(senders []store.Member) {
	if len(senders) == 0 {
		return
	}
	if names := b.lines.Names(senders); b.budget.Take(names) {
		b.data.Senders = names
	}
}

// addReminders lists the pending reminders, as far as a part of the budget goes.
func (b *promptBuilder) addReminders(reminders []store.Reminder) {
	if len(reminders) == 0 {
		return
	}
	b.data.HasNoReminders = false
	allowed := min(b.budget/4, reminderTokens)
	left := allowed
	for _, reminder := range reminders {
		line := b.lines.Reminder(reminder, lineTokens/2)
		if !left.Take(line) {
			break
		}
		b.reminders = append(b.reminders, reminder)
		b.data.Reminders = append(b.data.Reminders, line)
	}
	b.data.MoreReminders = len(reminders) - len(b.reminders)
	b.budget -= allowed - left
}

// addPicturesAndPDFs leaves out a guessed PDF that doesn't fit.
func (b *promptBuilder) addPicturesAndPDFs(attached attachments) error {
	var forPictures transcript.TokenBudget
	for _, file := range attached.files {
		if file.Text != "" {
			continue
		}
		if file.Attachment.MediaType != model.PDF {
			forPictures += tool.PictureTokens
			b.request.Attachments = append(b.request.Attachments, file.Attachment)
			continue
		}
		cost := transcript.TokenBudget(file.Attachment.PDFTokens())
		switch {
		case cost+lineTokens <= b.budget: // One line's tokens must be left for the question.
			b.budget -= cost
			b.request.Attachments = append(b.request.Attachments, file.Attachment)
		case attached.guessed:
			b.addFileNotes(noRoomForFile)
		default:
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
	b.data.IsReply = question.IsReply()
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
		} else {
			b.addFileNotes(noRoomForFile)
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
