package transcript

import "beckon/internal/model"

// Room is the tokens that a prompt has left.
type Room int

// Take makes room for a line and its break, and reports false if there is none.
func (r *Room) Take(line string) bool {
	cost := Room(model.Tokens(line) + 1)
	if cost > *r {
		return false
	}
	*r -= cost
	return true
}
