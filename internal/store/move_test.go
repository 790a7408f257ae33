package store_test

import (
	"path/filepath"
	"testing"
	"time"

	"beckon/internal/store"
	"beckon/internal/storetest"
)

func TestMovingToPostgresKeepsEveryRowAndReusesNoID(t *testing.T) {
	t.Parallel()
	storetest.SQLiteOnly(t)
	location := storetest.Postgres(t)
	source, _ := fillEveryTable(t)
	erased := source.say(source.omer, "soon gone")
	source.delete(erased)
	file := filepath.Join(t.TempDir(), "copy.db")
	must(t, source.Backup(t.Context(), file))

	target := &rig{t: t, ctx: t.Context(), clock: source.clock, raw: openRaw(t, location), group: source.group}
	target.DB = storetest.OpenAt(t, location, time.Now)
	// The link makes this table, and a move is refused if it has a row.
	_, err := target.raw.ExecContext(t.Context(), `CREATE TABLE whatsmeow_device (jid TEXT)`)
	must(t, err)
	_, err = target.MoveIn(t.Context(), file)
	must(t, err)

	cells := map[string][]string{}
	for _, table := range listTables(t, source.raw) {
		readTable(t, target.raw, table, cells)
	}
	expectSameCells(t, readCells(t, source.raw), cells)
	added := target.add(store.Message{Sender: source.omer, ExternalID: "NEW"})
	expect(t, "the next message's ID", added.ID, erased.ID+1)
	if _, err := target.MoveIn(t.Context(), file); err == nil {
		t.Error("a second move into the same database succeeded")
	}
}
