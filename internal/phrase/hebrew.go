package phrase

// Hebrew is the Hebrew table.
func Hebrew() Table {
	return Table{
		Apology: "סליחה, לא הצלחתי לענות כרגע. אפשר לנסות שוב עוד מעט.",
	}
}
