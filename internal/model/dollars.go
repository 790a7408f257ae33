package model

import "fmt"

// FormatDollars writes a cost or a budget in cents, or more finely if it is under one.
func FormatDollars(amount float64) string {
	if amount > 0 && amount < 0.01 {
		return fmt.Sprintf("$%.4f", amount)
	}
	return fmt.Sprintf("$%.2f", amount)
}
