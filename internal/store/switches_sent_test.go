package store

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/pressly/goose/v3"
)

func TestAnUpgradeKeepsTheSwitchesAndFindsTheUnsentAnswers(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "beckon.db")
	old, err := sql.Open("sqlite", path)
	must(err)
	provider, err := goose.NewProvider(goose.DialectSQLite3, old, os.DirFS("migrations"))
	must(err)
	_, err = provider.UpTo(ctx, 7)
	must(err)
	// All groups are off but the first. Of three answers, one was sent, one dropped, and one's row is pruned.
	_, err = old.ExecContext(ctx, `
		INSERT INTO groups (id, name, folded_name) VALUES (1, 'A', 'a'), (2, 'B', 'b');
		INSERT INTO members (id, name) VALUES (1, 'Dana');
		INSERT INTO switches (group_id, off_until) VALUES (0, 253370764800000), (1, 0);
		INSERT INTO questions (group_id, member_id, message_id, decision_id, asked_at, accepted_at, state,
			awaited, awaited_for)
		SELECT 1, 1, column1, column1, 1, 1, 'answered', '', 0 FROM (VALUES (1), (2), (3));
		INSERT INTO outbox (cause, kind, address, external_id, text, quoted_id, member_id, seconds, decision_id,
			created_at, expires_at, state)
		SELECT column2, 'answer', '', column2, '', column1, 0, 0, column1, 1, 1, column2
		FROM (VALUES (1, 'sent'), (2, 'dropped'))`)
	must(err)
	must(old.Close())

	db, err := Open(ctx, path, time.Now)
	must(err)
	defer db.Close()
	answers, err := db.CountAnswers(ctx, 1)
	must(err)
	firstOff, err := db.IsOff(ctx, 1)
	must(err)
	secondOff, err := db.IsOff(ctx, 2)
	must(err)
	if answers != 2 || firstOff || !secondOff {
		t.Errorf("%d answers; the first group is off: %v, the second: %v", answers, firstOff, secondOff)
	}
}
