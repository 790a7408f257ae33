package phone

import (
	"strings"
	"unicode"

	"beckon/internal/chat"
	"beckon/internal/chatexport"
	"beckon/internal/lazyregexp"
)

var (
	// unsetVariable matches the names of Tasker's and MacroDroid's variables. Those apps send the name
	// in place of the value if the variable is not set.
	unsetVariable = lazyregexp.New(`^(?:%[A-Za-z]\w{2,}(?:\(\d*\))?|` +
		`[{\[](?:notification|(?:not|system)_\w+|l?v=[^}\]]+)[}\]])+$`)
	emojiOnly = lazyregexp.New(`^(?:[\p{So}\x{1F000}-\x{1FAFF}\x{E0020}-\x{E007F}\x{200D}\x{FE0E}‼⁉ℹ↔⤴⤵◻-◾〰〽 ]|` +
		`[0-9#*]\x{20E3})*$`)
)

func isUnexpanded(value string) bool { return unsetVariable.MatchString(strings.TrimSpace(value)) }

// readContent returns the kind and the text of the message in a notification. It refuses a text that WhatsApp
// wrote itself, or that has no words.
func readContent(raw string) (chat.Kind, string, *outcome) {
	text := trimInvisible(strings.ReplaceAll(raw, "\x00", ""))
	line := normalize(text)
	switch {
	case line == "":
		return "", "", filtered(chat.Noise, "the text is empty")
	case emojiOnly.MatchString(line):
		return "", "", withoutWords("the text is only emoji")
	case chatexport.IsDeletionNotice(strings.TrimLeft(line, "🚫 ")):
		return "", "", filtered(chat.Noise, "this stands for a deleted message")
	case isReactionNotice(line):
		return "", "", filtered(chat.Noise, "this tells of a reaction, and is not a message")
	case summaryText.MatchString(line), statusText.MatchString(line):
		return "", "", filtered(chat.Noise, "this is a summary or a status, not a message")
	}
	lead, caption, _ := strings.Cut(text, " ")
	kind := placeholderKind(normalize(lead))
	switch {
	case kind == chat.KindText:
		return kind, text, nil
	case mediaLabel.MatchString(normalize(caption)):
		return "", "", withoutWords("this stands for media that has no caption")
	}
	return kind, trimInvisible(caption), nil
}

// isReactionNotice recognises a line such as `Reacted 👍 to "hello"`. Every part must fit, since a member's
// own sentence may start with the same verb.
func isReactionNotice(line string) bool {
	parts := reactionText.FindStringSubmatch(line)
	if parts == nil {
		return false
	}
	reaction, target := parts[1], parts[2]
	if !emojiOnly.MatchString(reaction) {
		return false
	}
	lead, _, _ := strings.Cut(target, " ")
	return quotedText.MatchString(target) || placeholderKind(lead) != chat.KindText
}

// placeholderKind returns the kind of media that a notification's leading emoji stands for, or chat.KindText.
func placeholderKind(emoji string) chat.Kind {
	switch emoji {
	case "📷":
		return chat.KindImage
	case "🎥", "📹", "👾":
		return chat.KindVideo
	case "🎤":
		return chat.KindVoice
	case "🎵":
		return chat.KindAudio
	case "📄":
		return chat.KindDocument
	case "💟":
		return chat.KindSticker
	case "📍":
		return chat.KindLocation
	case "👤":
		return chat.KindContact
	case "📊":
		return chat.KindPoll
	}
	return chat.KindText
}

func trimInvisible(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || isInvisibleMark(r) })
}
