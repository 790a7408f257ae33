package evaluate

import (
	"strings"

	"beckon/internal/chat"
)

// botsLastMessage is the value of Turn.ReplyTo or Turn.Target that names the bot's last message.
const botsLastMessage = "bot"

// Turn is one thing that a member does. It has exactly one of the fields that turnForm lists.
type Turn struct {
	// ID is a name by which later turns can refer to this one.
	ID   string `json:"id"`
	From string `json:"from"`
	// In is empty for a turn in the group.
	In OtherChat `json:"in"`

	// These post a message. Voice is what an engine would transcribe a voice note as.
	Text     string           `json:"text"`
	Voice    Optional[string] `json:"voice"`
	Poll     *PostedPoll      `json:"poll"`
	Event    *PostedEvent     `json:"event"`
	Document *PostedDocument  `json:"document"`

	// ReplyTo is empty, or botsLastMessage, or an earlier turn's ID, or the text of a message in the history.
	ReplyTo string `json:"reply_to"`
	// ReplyToMissing makes the message a reply to one that the bot never saw.
	ReplyToMissing bool `json:"reply_to_missing"`
	Forwarded      bool `json:"forwarded"`
	// Preview is what an app shows beside a link in Text.
	Preview string `json:"preview"`

	// These act on the Target. An empty Reaction, Vote or Attendance withdraws the member's earlier one.
	Reaction   Optional[string]          `json:"reaction"`
	Vote       Optional[[]string]        `json:"vote"`
	AddOption  Optional[string]          `json:"add_option"`
	Attendance Optional[chat.Attendance] `json:"attendance"`
	Pin        Optional[bool]            `json:"pin"`

	// Target names a message in the same ways as ReplyTo.
	Target string `json:"target"`
	// Guests are those whom a member brings to an event.
	Guests int `json:"guests"`
}

// PostedPoll is a poll that a member posts.
type PostedPoll struct {
	Question string   `json:"question"`
	Options  []string `json:"options"`
}

// PostedEvent is an event that a member posts.
type PostedEvent struct {
	Name  string              `json:"name"`
	Start Optional[LocalTime] `json:"start"`
	Place string              `json:"place"`
}

// PostedDocument is a text file that a member sends.
type PostedDocument struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// turnForm is the field that says what a turn does.
type turnForm string

const (
	formText       turnForm = "text"
	formVoice      turnForm = "voice"
	formPoll       turnForm = "poll"
	formEvent      turnForm = "event"
	formDocument   turnForm = "document"
	formReaction   turnForm = "reaction"
	formVote       turnForm = "vote"
	formAddOption  turnForm = "add_option"
	formAttendance turnForm = "attendance"
	formPin        turnForm = "pin"
)

// givenForms returns every form whose field the turn has. Only a turn with one passes the check.
func (t Turn) givenForms() []turnForm {
	var given []turnForm
	for _, field := range []struct {
		form    turnForm
		isGiven bool
	}{
		{formText, t.Text != ""},
		{formVoice, t.Voice.Given},
		{formPoll, t.Poll != nil},
		{formEvent, t.Event != nil},
		{formDocument, t.Document != nil},
		{formReaction, t.Reaction.Given},
		{formVote, t.Vote.Given},
		{formAddOption, t.AddOption.Given},
		{formAttendance, t.Attendance.Given},
		{formPin, t.Pin.Given},
	} {
		if field.isGiven {
			given = append(given, field.form)
		}
	}
	return given
}

// form returns what the turn does. A turn with none of the fields counts as a text, whose words are missing.
func (t Turn) form() turnForm {
	given := t.givenForms()
	if len(given) == 0 {
		return formText
	}
	return given[0]
}

// postsMessage tells a turn that is a message of its own from one that acts on its Target.
func (t Turn) postsMessage() bool {
	switch t.form() {
	case formText, formVoice, formPoll, formEvent, formDocument:
		return true
	default:
		return false
	}
}

// reference returns the name of the message that the turn replies to or acts on, which may be empty, and its field.
func (t Turn) reference() (name, field string) {
	if t.postsMessage() {
		return t.ReplyTo, "reply_to"
	}
	return t.Target, "target"
}

func (t Turn) speaker() string { return strings.TrimSpace(t.From) }

// findTurn returns the turn that has an ID.
func findTurn(turns []Turn, id string) (Turn, bool) {
	for _, turn := range turns {
		if id != "" && turn.ID == id {
			return turn, true
		}
	}
	return Turn{}, false
}
