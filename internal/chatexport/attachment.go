package chatexport

import (
	"path"
	"strings"
	"unicode/utf8"

	"beckon/internal/chat"
	"beckon/internal/lazyregexp"
)

// These keep a sentence that happens to end like "image omitted" from being taken for it.
const (
	// maxOmissionWords counts the words after the first.
	maxOmissionWords = 3
	// maxSpacelessOmission is in characters, for scripts that don't set words apart.
	maxSpacelessOmission = 15
)

var (
	// androidFile is "NAME.EXT (file attached)", and iosFile "<attached: NAME.EXT>", in any language.
	androidFile = lazyregexp.New(`^(.+\.\w{1,8}) \(([^()]{1,60})\)$`)
	iosFile     = lazyregexp.New(`^([^:]{1,30}): ?(.+\.\w{1,8})$`)
	// appFileName is a name that WhatsApp gave to a file.
	appFileName = lazyregexp.New(`^(?:[A-Z]{3}-\d{8}-WA\d+|\d{8}-)`)
)

// attachment finds a placeholder on the first line, where Android puts it, at the very start, where the Web export
// does, or at the very end, where iOS does. The rest is the caption.
func (b body) attachment() (chat.Kind, string, bool) {
	first, caption, _ := strings.Cut(b.text, "\n")
	if kind, ok := b.attachmentKind(first, leadingMarks(first) > 0); ok {
		return kind, caption, true
	}
	if b.android {
		return "", "", false
	}
	if kind, caption, ok := b.webAttachment(); ok {
		return kind, caption, true
	}
	if before, last, found := cutLastPiece(b.text); found {
		if kind, ok := b.attachmentKind(last, true); ok {
			return kind, captionOf(before), true
		}
	}
	return "", "", false
}

// webAttachment reads "<image omitted> caption".
func (b body) webAttachment() (chat.Kind, string, bool) {
	if b.needsMark {
		return "", "", false
	}
	return cutWebPlaceholder(b.text)
}

// cutWebPlaceholder finds the Web export's placeholder at the start of text. A label in square brackets before it
// stays in the caption, because it may be a member's own.
func cutWebPlaceholder(text string) (kind chat.Kind, caption string, found bool) {
	label, rest, hasLabel := cutBracketed(text, '[', ']')
	if hasLabel {
		text = rest
	}
	inner, caption, found := cutBracketed(text, '<', '>')
	if !found {
		return "", "", false
	}
	words := fold(inner)
	if !isWebPlaceholder(words) {
		return "", "", false
	}
	if hasLabel {
		caption = strings.TrimSpace("[" + label + "] " + caption)
	}
	return kindOfWords(words), caption, true
}

// isWebPlaceholder judges folded words that stood in angle brackets. People type "<insert photo here>" and
// "<name omitted>", so the words have to name a kind of message and also say that it was left out.
func isWebPlaceholder(words string) bool {
	namesKind := kindOfWords(words) != chat.KindMedia || mediaWords.occursIn(words) || messageWords.occursIn(words)
	isKnownPhrase := omittedMedia.occursIn(words) || voiceWords.has(words) || viewOnceWords.startsText(words)
	return isKnownPhrase || namesKind && isOmission(words)
}

// unknownAttachment reads a line that iOS marked as an attachment's, in words that the lists lack.
func (b body) unknownAttachment() (chat.Kind, string) {
	before, last, found := cutLastPiece(b.text)
	if !found || len(last) > maxPlaceholder || strings.Contains(last, "\n") {
		return chat.KindText, b.text
	}
	kind := kindOfWords(fold(last))
	if kind == chat.KindViewOnce {
		return kind, ""
	}
	return kind, captionOf(before)
}

// cutLastPiece splits off the last thing that iOS wrote. A file's name may hold marks of its own.
func cutLastPiece(text string) (before, last string, found bool) {
	if open := strings.LastIndexByte(text, '<'); open >= 0 && strings.HasSuffix(trim(text), ">") {
		if before, between, found := cutLastMark(text[:open]); found && between == "" {
			return before, text[open:], true
		}
	}
	return cutLastMark(text)
}

// captionOf drops the count of pages that iOS adds to a document's name.
func captionOf(text string) string {
	if before, _, found := cutLastMark(text); found && strings.HasSuffix(before, " • ") {
		text = strings.TrimSuffix(before, " • ")
	}
	return strings.TrimRightFunc(text, isBlank)
}

// attachmentKind reports whether a piece of a message is an attachment's placeholder, and of which kind. marked says
// that a direction mark stood before the piece.
func (b body) attachmentKind(piece string, marked bool) (chat.Kind, bool) {
	piece = trim(piece)
	isInAngleBrackets := strings.HasPrefix(piece, "<") && strings.IndexByte(piece, '>') == len(piece)-1
	switch {
	case isInAngleBrackets:
		inner := visible(piece[1 : len(piece)-1])
		if b.web && !iosFile.MatchString(inner) && !isWebPlaceholder(fold(inner)) {
			return "", false
		}
		return kindInAngleBrackets(inner, marked)
	case b.android:
		return kindOfAndroidFile(piece, marked)
	case b.web, b.needsMark && !marked:
		return "", false
	}
	return kindOfBareOmission(piece)
}

// kindOfBareOmission reads iOS's "image omitted", which has no brackets.
func kindOfBareOmission(piece string) (chat.Kind, bool) {
	if len(piece) > maxPlaceholder || strings.ContainsAny(piece, directionMarks) {
		return "", false
	}
	words := fold(piece)
	if !isOmission(words) {
		return "", false
	}
	kind := kindOfWords(words)
	isShort := strings.Count(words, " ") <= maxOmissionWords
	if strings.ContainsFunc(words, isSpaceless) {
		isShort = utf8.RuneCountInString(words) <= maxSpacelessOmission
	}
	namesKind := kind != chat.KindMedia
	return kind, kind == chat.KindViewOnce || namesKind && isShort
}

// kindInAngleBrackets reads the inside of "<attached: photo.jpg>" or "<Media omitted>".
func kindInAngleBrackets(inner string, marked bool) (chat.Kind, bool) {
	if m := iosFile.FindStringSubmatch(inner); m != nil {
		return kindOfFile(m[2]), marked || attachedWords.has(fold(m[1])) || appFileName.MatchString(m[2])
	}
	if len(inner) > maxPlaceholder {
		return "", false
	}
	words := fold(inner)
	return kindOfWords(words), isOmittedFile(words) || mediaWords.occursIn(words) && strings.Contains(words, " ")
}

// kindOfAndroidFile reads "IMG-20240101-WA0001.jpg (file attached)".
func kindOfAndroidFile(piece string, marked bool) (chat.Kind, bool) {
	if !strings.HasSuffix(piece, ")") {
		return "", false
	}
	m := androidFile.FindStringSubmatch(visible(piece))
	if m == nil {
		return "", false
	}
	return kindOfFile(m[1]), marked || attachedWords.has(fold(m[2])) || appFileName.MatchString(m[1])
}

// isOmission reports whether folded words say that something was left out.
func isOmission(words string) bool {
	return omissions.endsText(words) || openingOmissions.startsText(words)
}

// isOmittedFile judges folded words that stood in angle brackets.
func isOmittedFile(words string) bool { return isOmission(words) || omittedMedia.occursIn(words) }

// kindOfWords returns the kind of attachment that a placeholder's folded words name, or KindMedia if they name none.
func kindOfWords(words string) chat.Kind {
	switch {
	case viewOnceWords.occursIn(words):
		return chat.KindViewOnce
	case voiceWords.occursIn(words):
		return chat.KindVoice
	case videoWords.occursIn(words):
		return chat.KindVideo
	case stickerWords.occursIn(words):
		return chat.KindSticker
	case imageWords.occursIn(words):
		return chat.KindImage
	case audioWords.occursIn(words):
		return chat.KindAudio
	case documentWords.occursIn(words):
		return chat.KindDocument
	case contactWords.occursIn(words):
		return chat.KindContact
	}
	return chat.KindMedia
}

func kindOfFile(name string) chat.Kind {
	switch strings.ToLower(path.Ext(name)) {
	case ".jpg", ".jpeg", ".png", ".heic":
		return chat.KindImage
	case ".webp", ".was":
		return chat.KindSticker
	case ".mp4", ".mov", ".3gp", ".gif":
		return chat.KindVideo
	case ".opus":
		return chat.KindVoice
	case ".mp3", ".m4a", ".aac", ".ogg", ".amr", ".wav":
		return chat.KindAudio
	case ".vcf":
		return chat.KindContact
	}
	return chat.KindDocument
}
