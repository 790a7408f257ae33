// Package transcript writes messages for a model to read, so that no member can pose as another
// speaker or as a part of the prompt.
package transcript

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"beckon/internal/chat"
	"beckon/internal/markup"
	"beckon/internal/model"
	"beckon/internal/organiser"
	"beckon/internal/store"
)

// MaxChars is the most of one message that a model is shown.
const MaxChars = 8000

// A poll's line shows this many options, and this many characters of each.
const (
	maxResults  = 12
	resultChars = 24
)

// Writer writes the lines of one prompt. Each is a JSON object, in which no text can end the line,
// the string or a tag around it.
type Writer struct {
	// ShowsIDs gives each message's line its ID, by which a model with tools names it.
	ShowsIDs bool
	// Organisers are those whose messages are marked.
	Organisers organiser.Set

	botName string
	zone    *time.Location
	labels  map[chat.MemberID]string
	// responses are those that lines show now. everSet also has those that earlier lines may have shown.
	responses, everSet map[chat.MessageID][]store.Response
	// taken has the appearance of every label that is in use, and the member who has it. The bot's has none.
	taken map[string]store.Member
}

type line struct {
	ID chat.MessageID `json:"id,omitempty"`
	// ReplyTo is the ID of the message that this one quotes.
	ReplyTo chat.MessageID `json:"reply_to,omitempty"`
	Time    string         `json:"time"`
	From    string         `json:"from"`
	You     bool           `json:"you,omitempty"`
	// Organiser marks the words of an owner or of one of the group's admins.
	Organiser bool      `json:"organiser,omitempty"`
	Sent      chat.Kind `json:"sent,omitempty"`
	// RepliesToMissing marks a reply to a message that the history doesn't hold.
	RepliesToMissing bool `json:"replies_to_missing_message,omitempty"`
	// Forwarded marks words that the sender passed on and did not write.
	Forwarded bool   `json:"forwarded,omitempty"`
	Text      string `json:"text,omitempty"`
	// Transcript is what is said in a video.
	Transcript string `json:"transcript,omitempty"`
	// Preview is what the app showed beside the text. The sender didn't write it.
	Preview string `json:"preview,omitempty"`
	// Votes are a poll's counts, in the order of its options.
	Votes []store.Result `json:"votes,omitempty"`
	// Answers are to an event.
	Answers   []choiceLine `json:"answers,omitempty"`
	Reactions []choiceLine `json:"reactions,omitempty"`
}

type summaryLine struct {
	Time    string `json:"time"`
	Until   string `json:"until"`
	Summary string `json:"summary"`
}

// New returns a Writer for these messages, which gives times in a zone. Where members share a name,
// it stays with the one who has been known longest.
func New(botName string, zone *time.Location, messages []store.Message) *Writer {
	w := &Writer{
		botName:   botName,
		zone:      zone,
		labels:    map[chat.MemberID]string{},
		responses: map[chat.MessageID][]store.Response{},
		everSet:   map[chat.MessageID][]store.Response{},
		taken:     map[string]store.Member{appearance(botName): {}},
	}
	senders := map[chat.MemberID]store.Member{}
	for _, m := range messages {
		if !m.FromBot() {
			senders[m.Sender.ID] = m.Sender
		}
	}
	for _, id := range slices.Sorted(maps.Keys(senders)) {
		w.label(senders[id])
	}
	return w
}

// Line writes a message, its text cut if need be to cost no more than so many tokens.
func (w *Writer) Line(m store.Message, maxTokens int) string {
	m.Text = markup.Cut(m.TextIn(w.zone), MaxChars)
	m.Transcript = markup.Cut(m.Transcript, MaxChars)
	return w.Document(m, maxTokens)
}

// Document is Line for a message whose text is a whole file.
func (w *Writer) Document(m store.Message, maxTokens int) string {
	written := line{Time: w.formatTime(m.Time), From: w.botName, You: m.FromBot(), Forwarded: m.Forwarded}
	if !m.FromBot() {
		written.From = w.label(m.Sender)
		written.Organiser = w.Organisers.Wrote(m)
	}
	if w.ShowsIDs {
		written.ID = m.ID
		written.ReplyTo = m.Quoted
	}
	if m.QuoteIsMissing {
		written.ReplyTo = 0
		written.RepliesToMissing = true
	}
	if m.Kind != chat.KindText {
		written.Sent = m.Kind
	}
	written.Preview = previewWithin(written, m.Preview, maxTokens)
	w.addResponses(&written, m.ID, maxTokens)
	for i, result := range m.Results() {
		// Members can add options to a poll that is full, so later ones are shown if they have votes.
		if i >= maxResults && (result.Votes == 0 || len(written.Votes) >= 2*maxResults) {
			continue
		}
		result.Option = markup.Cut(result.Option, resultChars)
		written.Votes = append(written.Votes, result)
	}
	// Only the text can be cut, so votes that don't fit are left out.
	if len(written.Votes) > 0 {
		withoutText, _ := json.Marshal(written) // It always encodes.
		if model.Tokens(string(withoutText)) > maxTokens {
			written.Votes = nil
		}
	}
	if m.Transcript != "" {
		// The caption may take half of the room, and the transcript has what is left.
		encodeWithin(&written, &written.Text, m.Text, maxTokens/2)
		return encodeWithin(&written, &written.Transcript, m.Transcript, maxTokens)
	}
	return encodeWithin(&written, &written.Text, m.Text, maxTokens)
}

// Summary writes a summary in the same way, since it may repeat whatever a member wrote.
func (w *Writer) Summary(s store.Summary, maxTokens int) string {
	written := summaryLine{Time: w.formatTime(s.First.Time), Until: w.formatTime(s.Last.Time)}
	return encodeWithin(&written, &written.Summary, s.Text, maxTokens)
}

func (w *Writer) formatTime(t time.Time) string { return t.In(w.zone).Format("Mon 2006-01-02 15:04") }

// encodeWithin encodes a line, with as much of a text in one of its fields as fits in maxTokens.
func encodeWithin[Line any](written *Line, field *string, text string, maxTokens int) string {
	chars := utf8.RuneCountInString(text)
	for {
		*field = markup.Cut(text, chars)
		encoded, _ := json.Marshal(written) // Strings and a bool always encode.
		tokens := model.Tokens(string(encoded))
		if tokens <= maxTokens || chars <= 1 {
			return string(encoded)
		}
		chars = max(1, min(chars-1, chars*maxTokens/tokens))
	}
}

// label returns a member's name for this prompt. A name that the bot or another member already has gets a number,
// as in "Dana (2)".
func (w *Writer) label(member store.Member) string {
	if label, ok := w.labels[member.ID]; ok {
		return label
	}
	label := member.Label()
	// An imported name is most likely the member who has it now.
	if !member.HasAccount() && appearance(label) != appearance(w.botName) {
		return label
	}
	for n := 2; w.isTaken(label); n++ {
		label = fmt.Sprintf("%s (%d)", member.Label(), n)
	}
	w.labels[member.ID] = label
	w.taken[appearance(label)] = member
	return label
}

func (w *Writer) isTaken(label string) bool {
	_, taken := w.taken[appearance(label)]
	return taken
}

// MemberLabelled returns the member with an account who has this name in the lines written so far.
func (w *Writer) MemberLabelled(name string) (store.Member, bool) {
	member := w.taken[appearance(strings.TrimPrefix(name, "@"))]
	return member, member.ID != 0
}

// Names writes what these members are called in the prompt, as a JSON list.
func (w *Writer) Names(members []store.Member) string {
	var names []string
	for _, member := range members {
		if name := w.label(member); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	encoded, _ := json.Marshal(names) // Strings always encode.
	return string(encoded)
}

// appearance is the same for names that differ only in case, width or invisible characters.
func appearance(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Mn, unicode.White_Space) {
			return -1
		}
		return r
	}, cases.Fold().String(norm.NFKC.String(name)))
}
