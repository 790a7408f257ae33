package store

import "context"

// Damage reads the whole of a SQLite database and describes the first flaw in it, or returns "".
func (r Reader) Damage(ctx context.Context) (string, error) {
	verdict, err := queryValue[string](ctx, r, `PRAGMA quick_check(1)`)
	if err != nil {
		return "", err
	}
	if verdict == "ok" {
		return "", nil
	}
	return verdict, nil
}
