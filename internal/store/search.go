package store

// indexTerms is what a message is found by.
func indexTerms(m Message) string { return m.Text }
