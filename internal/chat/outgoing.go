package chat

import (
	"crypto/rand"
	"errors"
	"fmt"
	"time"
)

// ErrRefused marks a send that no retry can mend, such as one to a group that the account has left.
var ErrRefused = errors.New("refused")

// ErrNoSecret marks a comment or a reaction that can't be sent, because the source lacks the secret of
// the message that it must be sealed with.
var ErrNoSecret = errors.New("the message to comment on or react to is unknown")

// RefusalCode is the code with which WhatsApp's server turned a message down. A retry may work unless
// the error is also ErrRefused.
type RefusalCode int

func (c RefusalCode) Error() string { return fmt.Sprintf("server returned error %d", int(c)) }

// Outgoing is one message for a source to deliver.
type Outgoing struct {
	Chat Address
	// ID stays the same on every retry, so that WhatsApp shows the message once.
	ID   string
	Text string
	// Reaction makes Text an emoji that is put on the Quote, and not a message of its own.
	Reaction bool
	// Quote is the message replied or reacted to. Its ID is empty when there is none.
	Quote     Ref
	QuoteText string
	// Under, if it has an ID, makes the message a comment under that announcement. A comment is only Text.
	Under Ref
	// Mention is someone to notify, whom Text names as "@" and their Name.
	Mention Person
	// Tags are further people to notify, in the order of Text. They don't overlap.
	Tags []Tag
	// Poll, if it has options, is sent in place of Text.
	Poll Poll
	// Voice, if it has sound, is sent in place of Text.
	Voice VoiceNote
	// Lifetime is the chat's disappearing timer, or zero.
	Lifetime time.Duration
}

// Tag is a place in a text that notifies a person.
type Tag struct {
	// Start and End bound the bytes of "@" and the name.
	Start, End int
	Person     Person
}

// NewOutgoingID returns a message ID in the form that WhatsApp Web uses.
func NewOutgoingID() string {
	var random [9]byte
	_, _ = rand.Read(random[:]) // It never fails.
	return fmt.Sprintf("3EB0%X", random)
}

// Activity is what a chat shows the bot to be doing.
type Activity int

// The activities.
const (
	Idle Activity = iota
	Typing
	Recording
)

// The reactions with which the bot declines a question.
const (
	ShortWait = "⏳"
	LongWait  = "💤"
)

// ThumbsDown begins the reaction with which a member marks a bad answer. A skin tone may follow it.
const ThumbsDown = "👎"
