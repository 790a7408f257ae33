package e2e

import (
	"cmp"
	"database/sql"
	"fmt"
	"io/fs"
	"os"

	"beckon/internal/store"
	"beckon/internal/storetest"
)

// migrationBrake holds Beckon inside a migration, after all its statements and before its commit. It is a trigger on
// the table in which a migration records itself, so the binary needs no hook for it.
type migrationBrake interface {
	stopAt(version int)
	isHolding() bool
	remove()
}

func newMigrationBrake(in *install) migrationBrake {
	if in.Database == "" {
		return sqliteBrake{in}
	}
	return newPostgresBrake(in)
}

// sqliteBrake writes more than SQLite's cache holds, and then counts for ever. So the log of the killed process has
// the pages of a transaction that never ended, and its size shows that the brake holds.
type sqliteBrake struct{ in *install }

const ballastBytes = 6 << 20

func (b sqliteBrake) stopAt(version int) {
	b.remove()
	b.in.execSQL(fmt.Sprintf(`
		CREATE TABLE ballast (bytes BLOB);
		CREATE TRIGGER brake BEFORE INSERT ON goose_db_version WHEN NEW.version_id = %d BEGIN
			INSERT INTO ballast VALUES (zeroblob(%d));
			SELECT COUNT(*) FROM (WITH RECURSIVE endless(n) AS (SELECT 1 UNION ALL SELECT n FROM endless) SELECT n FROM endless);
		END`, version, ballastBytes))
}

func (b sqliteBrake) isHolding() bool {
	log, err := os.Stat(b.in.Home.Database() + "-wal")
	if err != nil {
		return false // Beckon has yet to open the database.
	}
	return log.Size() > ballastBytes/2
}

func (b sqliteBrake) remove() {
	b.in.execSQL(`DROP TRIGGER IF EXISTS brake; DROP TABLE IF EXISTS ballast`)
}

// postgresBrake has each migration ask for a lock under its own number, and holds the one at which to stop.
type postgresBrake struct {
	in   *install
	conn *sql.Conn
}

// brakeLocks is the first half of each lock's key. Beckon's own locks have 0 there.
const brakeLocks = 7

func newPostgresBrake(in *install) postgresBrake {
	in.execSQL(fmt.Sprintf(`
		CREATE FUNCTION brake() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			PERFORM pg_advisory_xact_lock(%d, NEW.version_id::int);
			RETURN NEW;
		END $$;
		CREATE TRIGGER brake BEFORE INSERT ON goose_db_version FOR EACH ROW EXECUTE FUNCTION brake()`, brakeLocks))
	conn, err := storetest.Connect(in.t, in.Database).Conn(in.t.Context())
	must(in.t, err)
	in.t.Cleanup(func() { conn.Close() })
	return postgresBrake{in, conn}
}

func (b postgresBrake) stopAt(version int) {
	b.release()
	_, err := b.conn.ExecContext(b.in.t.Context(), `SELECT pg_advisory_lock($1, $2)`, brakeLocks, version)
	must(b.in.t, err)
}

// release lets the killed process's session go on, and find that its client has gone.
func (b postgresBrake) release() {
	_, err := b.conn.ExecContext(b.in.t.Context(), `SELECT pg_advisory_unlock_all()`)
	must(b.in.t, err)
}

func (b postgresBrake) isHolding() bool {
	var isHolding bool
	must(b.in.t, b.conn.QueryRowContext(b.in.t.Context(), `
		SELECT EXISTS (SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid)))`,
	).Scan(&isHolding))
	return isHolding
}

func (b postgresBrake) remove() {
	b.release()
	b.in.execSQL(`DROP FUNCTION brake CASCADE`)
}

// connect reaches the database without migrating it.
func (in *install) connect() *sql.DB {
	return storetest.Connect(in.t, cmp.Or(in.Database, in.Home.Database()))
}

func (in *install) execSQL(statements string) {
	in.t.Helper()
	db := in.connect()
	defer db.Close()
	_, err := db.ExecContext(in.t.Context(), statements)
	must(in.t, err)
}

func (in *install) schemaVersion() int {
	db := in.connect()
	defer db.Close()
	var version int
	must(in.t, db.QueryRowContext(in.t.Context(), `SELECT MAX(version_id) FROM goose_db_version`).Scan(&version))
	return version
}

func (in *install) newestSchemaVersion() int {
	migrations := store.Migrations()[0]
	if in.Database != "" {
		migrations = store.Migrations()[1]
	}
	files, err := fs.Glob(migrations, "*/*.sql")
	must(in.t, err)
	return len(files)
}
