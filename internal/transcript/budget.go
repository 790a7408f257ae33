package transcript

import "beckon/internal/model"

// TokenBudget is the tokens that a prompt has left.
type TokenBudget int

// Take spends the tokens for a line and its line break. If too few are left, it spends none and reports false.
func (b *TokenBudget) Take(line string) bool {
	cost := TokenBudget(model.Tokens(line) + 1)
	if cost > *b {
		return false
	}
	*b -= cost
	return true
}
