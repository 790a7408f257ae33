package model

import "fmt"

// FormatDollars writes a cost or a budget with two decimals, or with four if it is less than a cent.
func FormatDollars(amount float64) string {
	if amount > 0 && amount < 0.01 {
		return fmt.Sprintf("$%.4f", amount)
	}
	return fmt.Sprintf("$%.2f", amount)
}
