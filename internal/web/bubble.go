package web

import (
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/terms"
)

const (
	dayHeading = "Monday 2 January 2006"
	// maxQuoteRunes is enough to know a quoted message again. Its link leads to the rest.
	maxQuoteRunes = 160
)

// chatDay is the messages of one day on a page.
type chatDay struct {
	Date, Heading string
	Bubbles       []bubble
}

// bubble is a message as the chat shows it. Its times are in the group's zone.
type bubble struct {
	ID           chat.MessageID
	Address      string
	Sender       []terms.Segment
	Time, Edited time.Time
	// Attachment names what the message carries besides text.
	Attachment                string
	Text, Transcript, Preview markedText
	Options                   []pollOption
	// Quote is nil unless the message replies to one that is stored.
	Quote                       *quote
	IsReply, FromBot, Forwarded bool
	// IsTarget marks the message that the address names, and HasFocus the one at which the reader begins.
	IsTarget, HasFocus bool
}

// markedText is a member's text with the words that a search looks for.
type markedText struct {
	Direction string
	Segments  []terms.Segment
}

// pollOption is one of a poll's choices. Votes is nil for an imported poll, since an export doesn't give them.
type pollOption struct {
	Name  []terms.Segment
	Votes *meter
}

// quote is the start of the message that a reply is to.
type quote struct{ Address, Sender, Attachment, Text string }

// bubblePainter has what all the bubbles of a page share.
type bubblePainter struct {
	view   historyView
	bot    config.Bot
	quoted map[chat.MessageID]store.Message
	sought []string
}

func (p bubblePainter) draw(m store.Message) bubble {
	b := bubble{
		ID:         m.ID,
		Address:    p.view.MessageAddress(m.ID),
		Sender:     terms.Mark(p.senderName(m), p.sought),
		Time:       m.Time.In(p.bot.Location),
		Edited:     m.Edited.In(p.bot.Location),
		Attachment: attachmentName(m.Kind),
		Transcript: p.mark(m.SpokenWords()),
		Preview:    p.mark(m.Preview),
		IsReply:    m.IsReply(),
		FromBot:    m.FromBot(),
		Forwarded:  m.Forwarded,
		IsTarget:   m.ID == p.view.At,
	}
	switch m.Kind {
	case chat.KindVoice, chat.KindAudio:
		// Its text is the transcript.
	case chat.KindPoll:
		b.Text = p.mark(chat.ReadPoll(m.Text).Question)
		b.Options = p.pollOptions(m)
	default:
		b.Text = p.mark(m.TextIn(p.bot.Location))
	}
	if quoted, found := p.quoted[m.Quoted]; found {
		b.Quote = &quote{
			Address:    p.view.MessageAddress(quoted.ID),
			Sender:     p.senderName(quoted),
			Attachment: attachmentName(quoted.Kind),
			Text:       shortenQuote(quoted.TextIn(p.bot.Location)),
		}
	}
	return b
}

func (p bubblePainter) pollOptions(poll store.Message) []pollOption {
	var options []pollOption
	for _, votes := range pollMeters(poll.Results()) {
		options = append(options, pollOption{Name: terms.Mark(votes.Name, p.sought), Votes: &votes})
	}
	if len(options) > 0 {
		return options
	}
	for _, name := range chat.ReadPoll(poll.Text).Options {
		options = append(options, pollOption{Name: terms.Mark(name, p.sought)})
	}
	return options
}

func (p bubblePainter) mark(text string) markedText {
	return markedText{Direction: textDirection(text), Segments: terms.Mark(text, p.sought)}
}

func (p bubblePainter) senderName(m store.Message) string {
	if m.FromBot() {
		return p.bot.Name
	}
	return m.Sender.Display()
}

func shortenQuote(text string) string {
	runes := []rune(text)
	if len(runes) <= maxQuoteRunes {
		return text
	}
	return string(runes[:maxQuoteRunes]) + "…"
}

func attachmentName(kind chat.Kind) string {
	switch kind {
	case chat.KindText:
		return ""
	case chat.KindImage:
		return "picture"
	case chat.KindVoice:
		return "voice note"
	case chat.KindMedia:
		return "attachment"
	case chat.KindDeleted:
		return "deleted message"
	case chat.KindViewOnce:
		return "view once, not kept"
	default:
		return string(kind)
	}
}

func groupByDay(bubbles []bubble) []chatDay {
	var days []chatDay
	for _, b := range bubbles {
		date := b.Time.Format(time.DateOnly)
		if len(days) == 0 || days[len(days)-1].Date != date {
			days = append(days, chatDay{Date: date, Heading: b.Time.Format(dayHeading)})
		}
		day := &days[len(days)-1]
		day.Bubbles = append(day.Bubbles, b)
	}
	return days
}
