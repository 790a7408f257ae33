package chatexport

// IsDeletionNotice reports whether text is what WhatsApp shows in place of a deleted message.
// A phone's notifications use the same words as its exports.
func IsDeletionNotice(text string) bool {
	folded := fold(text)
	return deletions.has(folded) || deletionsByAdmin.startsText(folded)
}
