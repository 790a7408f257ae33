package model

// Tokens estimates a text's cost in a model's window, and errs on the high side.
func Tokens(text string) int { return len(text)/2 + 1 }
