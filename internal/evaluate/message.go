package evaluate

import (
	"context"
	"time"

	"beckon/internal/chat"
)

const (
	// pinLifetime is what WhatsApp offers first when a message is pinned.
	pinLifetime = 7 * 24 * time.Hour
	// missingMessage is an ID that no message of a rehearsal has.
	missingMessage = "missing"
)

// messageOf returns a turn as WhatsApp would report it, apart from what the rehearsal fills in.
func (p *playthrough) messageOf(ctx context.Context, turn Turn) (chat.Message, error) {
	referenced, err := p.referenceOf(ctx, turn)
	if err != nil {
		return chat.Message{}, err
	}
	if !turn.postsMessage() {
		action := actionOf(turn)
		action.Chat = turn.address()
		action.Target = referenced
		return action, nil
	}
	message, err := p.contentOf(ctx, turn)
	if err != nil {
		return chat.Message{}, err
	}
	message.Chat = turn.address()
	message.Quote = referenced
	message.Forwarded = turn.Forwarded
	return message, nil
}

// referenceOf returns the message that a turn replies to or acts on, or zero.
func (p *playthrough) referenceOf(ctx context.Context, turn Turn) (chat.Ref, error) {
	if turn.ReplyToMissing {
		return chat.Ref{ID: missingMessage}, nil
	}
	name, _ := turn.reference()
	if name == "" {
		return chat.Ref{}, nil
	}
	if name == botsLastMessage {
		return p.rehearsal.LastPost(turn.address()), nil
	}
	if earlier, found := p.messageOfTurn[name]; found {
		return earlier, nil
	}
	return p.rehearsal.ReferTo(ctx, p.referenced[name])
}

// contentOf is for a turn that posts a message.
func (p *playthrough) contentOf(ctx context.Context, turn Turn) (chat.Message, error) {
	switch turn.form() {
	case formVoice:
		return p.rehearsal.VoiceNote(ctx, turn.Voice.Value)
	case formPoll:
		poll := chat.Poll{Question: turn.Poll.Question, Options: turn.Poll.Options}
		return chat.Message{Kind: chat.KindPoll, Text: poll.Text()}, nil
	case formEvent:
		return eventMessage(*turn.Event, p.set.Now.Location()), nil
	case formDocument:
		return p.rehearsal.Document(ctx, turn.Document.Name, turn.Document.Text)
	default:
		return chat.Message{Kind: chat.KindText, Text: turn.Text, Preview: turn.Preview}, nil
	}
}

func eventMessage(event PostedEvent, zone *time.Location) chat.Message {
	text := event.Name + "\n" + chat.EventTimes(event.Start.Value.In(zone), time.Time{})
	if event.Place != "" {
		text += "\n" + event.Place
	}
	return chat.Message{Kind: chat.KindEvent, Text: text, IsCard: true, Caption: event.Name}
}

// actionOf is for a turn that acts on another message.
func actionOf(turn Turn) chat.Message {
	switch turn.form() {
	case formReaction:
		return chat.Message{Action: chat.React, Text: turn.Reaction.Value}
	case formVote:
		vote := chat.Message{Action: chat.Vote}
		for _, option := range turn.Vote.Value {
			vote.Choices = append(vote.Choices, chat.Choice(option))
		}
		return vote
	case formAddOption:
		return chat.Message{Action: chat.AddOption, Text: turn.AddOption.Value}
	case formAttendance:
		return chat.Message{Action: chat.AnswerEvent, Attendance: turn.Attendance.Value, Guests: turn.Guests}
	default:
		if turn.Pin.Value {
			return chat.Message{Action: chat.Pin, Lifetime: pinLifetime}
		}
		return chat.Message{Action: chat.Unpin}
	}
}
