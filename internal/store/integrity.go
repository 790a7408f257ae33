package store

import "context"

// Damage reads the whole of a SQLite database and describes the first flaw in it, or returns "".
func (r Reader) Damage(ctx context.Context) (string, error) {
	verdict, err := queryValue[string](ctx, r, `PRAGMA quick_check(1)`)
	if verdict == "ok" {
		return "", err
	}
	return verdict, err
}
