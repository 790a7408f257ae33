package phrase

// Lessons are the texts that notes, lists and documents share.
type Lessons struct {
	// SourceGone tells a member that something which they taught went with a message or a member. A line for each
	// kind follows it. NotesGone's %s is the notes' numbers, and each %d is a count.
	SourceGone    string
	NotesGone     string
	ItemsGone     string
	DocumentsGone string

	// NoteKept, ItemKept and DocumentKept stand in for a confirmation that was erased before it was sent.
	// NoteKept has the note's number, title and text. ItemKept has the list's title and the item. DocumentKept has
	// the document's name.
	NoteKept     string
	ItemKept     string
	DocumentKept string
	// Outlives ends that confirmation.
	Outlives string

	// Forgotten follows Commands.Forgotten if lessons went too. %d is how many.
	Forgotten string
}
