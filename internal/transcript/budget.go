package transcript

import "beckon/internal/model"

// TokenBudget is the tokens that a prompt has left.
type TokenBudget int

// Take makes room for a line and its break, and reports false if there is none.
func (r *TokenBudget) Take(line string) bool {
	cost := TokenBudget(model.Tokens(line) + 1)
	if cost > *r {
		return false
	}
	*r -= cost
	return true
}
