package phrase

// Documents are the texts for learning, listing and removing documents. Unless a comment says otherwise, each %s is a
// document's line.
type Documents struct {
	// Learned confirms a new document. Replaced follows it with the earlier version, and Outlives in a group whose
	// messages expire.
	Learned  string
	Replaced string
	Outlives string
	// ConfirmReplace asks before someone else's document is replaced.
	ConfirmReplace string
	// Protected refuses a member's new version of an organiser's document. %s is that one's number.
	Protected string
	// RemoveFirst refuses a new version of someone else's document where no yes can be taken. The two %s are the
	// command that removes the document, and its number.
	RemoveFirst string
	// NoFile is said to a "learn this" that points at no file.
	NoFile string
	// OptedOut refuses a file whose sender has opted out since sending it.
	OptedOut string

	// Each of these refuses a file. A %d is the limit, which for TooManyBytes is in megabytes.
	TooManyBytes string
	TooManyPages string
	TooManyChars string
	TooComplex   string
	Scan         string
	Empty        string
	Locked       string
	Encoding     string
	OldWord      string
	OtherKind    string
	NoPDFReader  string
	HoldsSecret  string
	TooMany      string

	// Pages is part of a document's line, and Page of a quotation from one. Each %d is a number of a page.
	Pages string
	Page  string
	// None is said in place of an empty list.
	None string
	// More ends a list that doesn't fit. %s is the command that shows the rest.
	More string
	// Removed confirms a removal, and NotYours refuses one. Gone's %d is a number that no document here has.
	Removed  string
	NotYours string
	Gone     string
}
