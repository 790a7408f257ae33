package phrase

// Lists are the texts for changing and showing a list.
type Lists struct {
	// Added, AlreadyThere, Removed and NotThere are the lines of a confirmation. Each %s is some items.
	Added        string
	AlreadyThere string
	Removed      string
	NotThere     string
	// Gone is a line for the items that someone else removed first. %d is how many.
	Gone string
	// Outlives follows an addition in a group whose messages expire.
	Outlives string
	// Emptied stands in place of a list whose last item was removed. %s is its title.
	Emptied string
	// ConfirmRemove asks before items are removed that the asker didn't name. The two %s are the list's title and
	// the items.
	ConfirmRemove string
	// ThenAdd follows ConfirmRemove if the change also adds some items, which are %s.
	ThenAdd string

	// Untitled is the title of a list that was only called "the list".
	Untitled string
	// None is said where a group has no lists.
	None string
	// NoSuchList is for a title that no list has. %s is that title.
	NoSuchList string
	// Which comes before the titles of the lists, where a request or a reply can't be about all of them.
	Which string

	// TooLong is for a long title or item. The two %d are the limits for each, in characters.
	TooLong string
	// TooManyItems and TooManyLists refuse an addition. Each %d is the limit.
	TooManyItems string
	TooManyLists string
	// TooMuch refuses changes whose confirmation would not fit in one message.
	TooMuch string
	// NotStorable is for a title or an item that holds a secret, or isn't plain text.
	NotStorable string
}
