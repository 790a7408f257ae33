package evaluate

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"beckon/internal/chat"
	"beckon/internal/transcript"
)

// The limits of one turn.
const (
	maxReactionChars = 16
	minPollOptions   = 2
	maxPollOptions   = 12
	maxOptionChars   = 100
	// maxTitleChars is for a poll's question, an event's name and place, and a document's name.
	maxTitleChars    = 255
	maxGuests        = 99
	maxDocumentChars = 1_000_000
)

// check refuses a turn that no member could make after the earlier ones.
func (t Turn) check(earlier []Turn) error {
	if err := checkText("from", t.From, maxNameChars); err != nil {
		return err
	}
	if given := t.givenForms(); len(given) > 1 {
		return fmt.Errorf("it has both %q and %q; give each a turn of its own", given[0], given[1])
	}
	if err := t.checkContent(); err != nil {
		return err
	}
	if err := t.checkFieldsFitForm(); err != nil {
		return err
	}
	if err := t.checkChat(); err != nil {
		return err
	}
	if err := t.checkID(earlier); err != nil {
		return err
	}
	return t.checkTarget(earlier)
}

func (t Turn) checkContent() error {
	switch t.form() {
	case formVoice:
		return checkText("voice", t.Voice.Value, transcript.MaxChars)
	case formPoll:
		return t.Poll.check()
	case formEvent:
		return t.Event.check()
	case formDocument:
		return t.Document.check()
	case formReaction:
		return checkReaction(t.Reaction.Value)
	case formVote:
		return checkLength("vote", len(t.Vote.Value))
	case formAddOption:
		return checkOneLine("add_option", t.AddOption.Value, maxOptionChars)
	case formAttendance:
		return checkAttendance(t.Attendance.Value, t.Guests)
	case formPin:
		return nil
	default:
		if err := checkText("text", t.Text, transcript.MaxChars); err != nil {
			return err
		}
		if t.Preview == "" {
			return nil
		}
		return checkText("preview", t.Preview, chat.MaxPreviewChars)
	}
}

// checkFieldsFitForm refuses a field that would have no effect, since its writer expects one.
func (t Turn) checkFieldsFitForm() error {
	for _, field := range []struct {
		name          string
		isGiven, fits bool
	}{
		{"id", t.ID != "", t.postsMessage()},
		{"reply_to", t.ReplyTo != "", t.postsMessage()},
		{"reply_to_missing", t.ReplyToMissing, t.postsMessage()},
		{"forwarded", t.Forwarded, t.postsMessage()},
		{"preview", t.Preview != "", t.form() == formText},
		{"target", t.Target != "", !t.postsMessage()},
		{"guests", t.Guests != 0, t.form() == formAttendance},
	} {
		if field.isGiven && !field.fits {
			return fmt.Errorf("%q doesn't go with %q", field.name, t.form())
		}
	}
	if t.ReplyTo != "" && t.ReplyToMissing {
		return errors.New(`it has both "reply_to" and "reply_to_missing", and can reply to only one message`)
	}
	return nil
}

func (t Turn) checkID(earlier []Turn) error {
	if t.ID == "" {
		return nil
	}
	if t.ID == botsLastMessage {
		return errors.New(`the id "bot" stands for the bot's last message; choose another`)
	}
	if _, taken := findTurn(earlier, t.ID); taken {
		return fmt.Errorf("an earlier turn has the id %q too; give each its own", t.ID)
	}
	return checkText("id", t.ID, maxNameChars)
}

// checkTarget checks what can be known from the turns alone. The history is looked at when it has been imported.
func (t Turn) checkTarget(earlier []Turn) error {
	if t.postsMessage() {
		return nil
	}
	if isBlank(t.Target) {
		return fmt.Errorf(`%q needs a "target", such as the "id" of an earlier turn`, t.form())
	}
	target, _ := findTurn(earlier, t.Target)
	switch t.form() {
	case formAttendance:
		if target.Event == nil {
			return fmt.Errorf(`"target" is %.80q, which is not the id of an earlier turn with an "event"`, t.Target)
		}
	case formVote, formAddOption:
		// The options of the bot's poll are not known until it is posted.
		if t.Target == botsLastMessage {
			return nil
		}
		if target.Poll == nil {
			return fmt.Errorf(`"target" is %.80q, which is not the id of an earlier turn with a "poll"`, t.Target)
		}
		return t.checkAgainstOptions(optionsOf(target, earlier))
	default:
		// Any other turn may name a message of any kind.
	}
	return nil
}

// optionsOf returns the options of a turn's poll, with those that some turns add to it.
func optionsOf(poll Turn, turns []Turn) []string {
	options := slices.Clone(poll.Poll.Options)
	for _, turn := range turns {
		if turn.AddOption.Given && turn.Target == poll.ID {
			options = append(options, turn.AddOption.Value)
		}
	}
	return options
}

func (t Turn) checkAgainstOptions(options []string) error {
	if t.AddOption.Given {
		return checkOptions(append(options, t.AddOption.Value))
	}
	for _, choice := range t.Vote.Value {
		if !slices.Contains(options, choice) {
			return fmt.Errorf(`"vote" has %.80q, but the poll's options are %q`, choice, options)
		}
	}
	return nil
}

func (p PostedPoll) check() error {
	if err := checkOneLine("question", p.Question, maxTitleChars); err != nil {
		return err
	}
	return checkOptions(p.Options)
}

func checkOptions(options []string) error {
	if len(options) < minPollOptions || len(options) > maxPollOptions {
		return fmt.Errorf("a poll must have from %d to %d options, and this one has %d",
			minPollOptions, maxPollOptions, len(options))
	}
	for index, option := range options {
		if err := checkOneLine("options", option, maxOptionChars); err != nil {
			return err
		}
		if slices.Contains(options[:index], option) {
			return fmt.Errorf("the poll has the option %q twice", option)
		}
	}
	return nil
}

func (e PostedEvent) check() error {
	if err := checkOneLine("name", e.Name, maxTitleChars); err != nil {
		return err
	}
	if !e.Start.Given {
		return errors.New(`the event's "start" is missing`)
	}
	if e.Place == "" {
		return nil
	}
	return checkOneLine("place", e.Place, maxTitleChars)
}

func (d PostedDocument) check() error {
	if err := checkOneLine("name", d.Name, maxTitleChars); err != nil {
		return err
	}
	return checkText("text", d.Text, maxDocumentChars)
}

// checkReaction catches a word in place of an emoji, which no phone would send.
func checkReaction(emoji string) error {
	if emoji == "" {
		return nil
	}
	isASCIILetter := func(r rune) bool { return r <= unicode.MaxASCII && unicode.IsLetter(r) }
	if isBlank(emoji) || strings.ContainsFunc(emoji, isASCIILetter) {
		return fmt.Errorf(`"reaction" is %.40q, and must be an emoji, or "" to withdraw one`, emoji)
	}
	return checkText("reaction", emoji, maxReactionChars)
}

func checkAttendance(answer chat.Attendance, guests int) error {
	if !slices.Contains([]chat.Attendance{chat.Going, chat.NotGoing, chat.Maybe, ""}, answer) {
		return fmt.Errorf(`"attendance" is %.40q, and must be "going", "not_going", "maybe", or "" to withdraw one`,
			answer)
	}
	if guests < 0 || guests > maxGuests {
		return fmt.Errorf(`"guests" is %d, and must be from 0 to %d`, guests, maxGuests)
	}
	return nil
}

func checkOneLine(field, text string, maxChars int) error {
	if strings.ContainsAny(text, "\r\n") {
		return fmt.Errorf("%q has a line break, and must be one line", field)
	}
	return checkText(field, text, maxChars)
}
