package phrase

// Direct are the texts for an owner's questions in their direct chat.
type Direct struct {
	// Hint answers a message that is neither a question nor a command.
	Hint string
	// NoGroup answers a question while no group is listed.
	NoGroup string
	// WhichGroup asks what a question is about. %s lists the groups, each on a new line.
	WhichGroup string
	// OnlyInGroup refuses a reminder, a poll or another change. %s is the group's name.
	OnlyInGroup string
}
