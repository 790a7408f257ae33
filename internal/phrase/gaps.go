package phrase

// Gaps are the texts about questions that the bot couldn't answer.
type Gaps struct {
	// Kept confirms to a member that their question waits for the owners, and TooMany says why it doesn't.
	Kept    string
	TooMany string

	// Heading begins a list of gaps for an owner, and None is said in place of an empty one.
	Heading string
	None    string
	// Askers follows a gap's number and group. %d is how many members asked.
	Askers string
	// More ends a list that doesn't fit. %d is how many gaps are left out.
	More string
	// HowToAnswer has a gap's number as an example, and then the command that dismisses that gap.
	HowToAnswer string
	// Which answers a reply that names no listed gap. %s is the listed numbers.
	Which string

	// Answered comes before the new note. It has the gap's number and the group's name.
	Answered string
	// TitleMayGo follows a note that says nothing without its title.
	TitleMayGo string
	// OlderNote comes before a note that may be on the same subject. %s is the command that removes it.
	OlderNote string
	// Dismissed and Gone each have a gap's number.
	Dismissed string
	Gone      string
}
