package phrase

// English is the table for every language that has none of its own.
func English() Table {
	return Table{
		Apology: "Sorry, I couldn't answer that just now. Please try again in a little while.",
	}
}
