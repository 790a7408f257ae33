package whatsapp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.mau.fi/whatsmeow/proto/waE2E"

	"beckon/internal/chat"
)

// content is what a message says. It has no kind if the message is a key distribution, a reaction,
// a vote, an album's header or anything else that a reader would not call a message.
type content struct {
	kind     chat.Kind
	text     string
	context  *waE2E.ContextInfo
	viewOnce bool
}

func contentOf(m *waE2E.Message) content {
	if m == nil {
		return content{}
	}
	return cmp.Or(mediaOf(m), cardOf(m), textOf(m))
}

func mediaOf(m *waE2E.Message) content {
	if image := m.ImageMessage; image != nil {
		return content{chat.KindImage, image.GetCaption(), image.ContextInfo, image.GetViewOnce()}
	}
	if video := cmp.Or(m.VideoMessage, m.PtvMessage); video != nil {
		return content{chat.KindVideo, video.GetCaption(), video.ContextInfo, video.GetViewOnce()}
	}
	if audio := m.AudioMessage; audio != nil {
		kind := chat.KindAudio
		if audio.GetPTT() {
			kind = chat.KindVoice
		}
		return content{kind, "", audio.ContextInfo, audio.GetViewOnce()}
	}
	if document := m.DocumentMessage; document != nil {
		name := cmp.Or(document.GetFileName(), document.GetTitle())
		text := joinLines(document.GetCaption(), name)
		return content{kind: chat.KindDocument, text: text, context: document.ContextInfo}
	}
	if sticker := m.StickerMessage; sticker != nil {
		return content{kind: chat.KindSticker, context: sticker.ContextInfo}
	}
	if pack := m.StickerPackMessage; pack != nil {
		text := joinLines(pack.GetCaption(), pack.GetName())
		return content{kind: chat.KindSticker, text: text, context: pack.ContextInfo}
	}
	return content{}
}

// cardOf describes the kinds that an app draws as a card.
func cardOf(m *waE2E.Message) content {
	if place := m.LocationMessage; place != nil {
		return content{kind: chat.KindLocation, text: describePlace(place), context: place.ContextInfo}
	}
	if live := m.LiveLocationMessage; live != nil {
		text := joinLines(live.GetCaption(), coordinates(live.GetDegreesLatitude(), live.GetDegreesLongitude()))
		return content{kind: chat.KindLocation, text: text, context: live.ContextInfo}
	}
	if contact := m.ContactMessage; contact != nil {
		return content{kind: chat.KindContact, text: describeContacts(contact), context: contact.ContextInfo}
	}
	if list := m.ContactsArrayMessage; list != nil {
		return content{kind: chat.KindContact, text: describeContacts(list.Contacts...), context: list.ContextInfo}
	}
	poll := cmp.Or(m.PollCreationMessage, m.PollCreationMessageV2, m.PollCreationMessageV3,
		m.PollCreationMessageV5, m.PollCreationMessageV6)
	if poll != nil {
		return content{kind: chat.KindPoll, text: describePoll(poll), context: poll.ContextInfo}
	}
	if event := m.EventMessage; event != nil {
		return content{kind: chat.KindEvent, text: describeEvent(event), context: event.ContextInfo}
	}
	return content{}
}

func textOf(m *waE2E.Message) content {
	text := func(context *waE2E.ContextInfo, parts ...string) content {
		return content{kind: chat.KindText, text: joinLines(parts...), context: context}
	}
	switch {
	case m.ExtendedTextMessage != nil:
		v := m.ExtendedTextMessage
		return content{chat.KindText, v.GetText(), v.ContextInfo, v.GetViewOnce()}
	case m.GroupInviteMessage != nil:
		// The invitation's code is left out, because any reader of the history could join with it.
		v := m.GroupInviteMessage
		return text(v.ContextInfo, v.GetCaption(), "Invitation to the group "+v.GetGroupName())
	case m.ButtonsResponseMessage != nil:
		v := m.ButtonsResponseMessage
		return text(v.ContextInfo, v.GetSelectedDisplayText())
	case m.TemplateButtonReplyMessage != nil:
		v := m.TemplateButtonReplyMessage
		return text(v.ContextInfo, v.GetSelectedDisplayText())
	case m.ListResponseMessage != nil:
		v := m.ListResponseMessage
		return text(v.ContextInfo, v.GetTitle(), v.GetDescription())
	case m.InteractiveResponseMessage != nil:
		v := m.InteractiveResponseMessage
		return text(v.ContextInfo, v.GetBody().GetText())
	case m.ButtonsMessage != nil:
		v := m.ButtonsMessage
		return text(v.ContextInfo, v.GetText(), v.GetContentText(), v.GetFooterText())
	case m.ListMessage != nil:
		v := m.ListMessage
		return text(v.ContextInfo, v.GetTitle(), v.GetDescription(), v.GetFooterText())
	case m.InteractiveMessage != nil:
		v := m.InteractiveMessage
		return text(v.ContextInfo, v.GetHeader().GetTitle(), v.GetBody().GetText(), v.GetFooter().GetText())
	case m.TemplateMessage != nil:
		v := cmp.Or(m.TemplateMessage.GetHydratedTemplate(), m.TemplateMessage.GetHydratedFourRowTemplate())
		return text(m.TemplateMessage.ContextInfo,
			v.GetHydratedTitleText(), v.GetHydratedContentText(), v.GetHydratedFooterText())
	case m.Conversation != nil:
		return text(nil, m.GetConversation())
	default:
		return content{}
	}
}

func describePlace(place *waE2E.LocationMessage) string {
	return joinLines(place.GetComment(), place.GetName(), place.GetAddress(),
		coordinates(place.GetDegreesLatitude(), place.GetDegreesLongitude()))
}

// coordinates formats a position. It returns "" for 0, 0, which a place has if it was given only by name.
func coordinates(latitude, longitude float64) string {
	if latitude == 0 && longitude == 0 {
		return ""
	}
	return fmt.Sprintf("%.5f, %.5f", latitude, longitude)
}

// describeContacts gives each card's name and numbers on a line.
func describeContacts(contacts ...*waE2E.ContactMessage) string {
	var cards []string
	for _, contact := range contacts {
		parts := []string{contact.GetDisplayName()}
		for line := range strings.Lines(contact.GetVcard()) {
			field, value, _ := strings.Cut(line, ":")
			field, _, _ = strings.Cut(strings.ToUpper(field), ";")
			if field == "TEL" || strings.HasSuffix(field, ".TEL") {
				parts = append(parts, strings.TrimSpace(value))
			}
		}
		cards = append(cards, joinNonEmpty(", ", parts))
	}
	return joinLines(cards...)
}

func describePoll(poll *waE2E.PollCreationMessage) string {
	described := chat.Poll{Question: poll.GetName()}
	for _, option := range poll.Options {
		described.Options = append(described.Options, option.GetOptionName())
	}
	return described.Text()
}

func describeEvent(event *waE2E.EventMessage) string {
	name := event.GetName()
	if event.GetIsCanceled() {
		name += " (cancelled)"
	}
	var times []string
	for _, seconds := range []int64{event.GetStartTime(), event.GetEndTime()} {
		if seconds > 0 {
			times = append(times, timestamp(time.Unix(seconds, 0)))
		}
	}
	return joinLines(name, joinNonEmpty(" to ", times), describePlace(event.Location), event.GetDescription())
}

func joinLines(parts ...string) string { return joinNonEmpty("\n", parts) }

// joinNonEmpty skips the parts that are empty.
func joinNonEmpty(separator string, parts []string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
