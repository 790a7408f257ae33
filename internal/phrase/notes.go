package phrase

// Notes are the texts for saving, listing and removing notes. Unless a comment says otherwise, each %s is a note's
// line.
type Notes struct {
	// Saved, Replaced and Removed confirm a change. Replaced has the old note and then the new one.
	Saved    string
	Replaced string
	Removed  string
	// Outlives follows a confirmation in a group whose messages expire.
	Outlives string

	// ConfirmSave, ConfirmReplace and ConfirmRemove ask before a change. ConfirmReplace has the old note and then
	// the new one.
	ConfirmSave    string
	ConfirmReplace string
	ConfirmRemove  string
	// ConfirmOlder follows Saved, and asks whether an older note should go.
	ConfirmOlder string
	// OutrankedBy follows Saved where a member's note seems to be on the subject of an organiser's.
	OutrankedBy string
	// ToRemove follows a question about a removal where no yes can be taken. %s is the command that makes it.
	ToRemove string
	// NotSaved is said after a no to a new note, and Kept after a no to a removal. Kept's %d is the note's number.
	NotSaved string
	Kept     string
	// ChangedMeanwhile is said after a yes, if the notes are no longer as they were shown.
	ChangedMeanwhile string

	// Gone is said of a number that no note in the group has. %d is that number.
	Gone string
	// Protected refuses a member's change to an organiser's note. %d is its number.
	Protected string
	// TooLong refuses a long note. The two %d are the limits for its text and its title, in characters.
	TooLong string
	// TooMany refuses one more note. %d is the limit.
	TooMany string
	// Unfit refuses a note that holds a secret or a model's special tokens.
	Unfit string

	// None is said in place of an empty list, and NoMatch where no note has the words that were given.
	None    string
	NoMatch string
	// Which comes before the notes that a removal may mean. %s is the command that removes the first.
	Which string
	// More ends a list that doesn't fit. %d is how many notes are left out, and %s the command that shows them.
	More string

	// Organiser and Member begin a note's line, and say who wrote it.
	Organiser string
	Member    string
}
