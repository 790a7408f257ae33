package doctor

import (
	"cmp"
	"context"
	"errors"
	"time"

	"beckon/internal/postgres"
	"beckon/internal/store"
)

var errNoDatabase = errors.New("there is no database yet")

// openDatabase opens the database once for all checks. It returns errNoDatabase and creates no file if there is
// none, so that a mistyped --home leaves no trace.
func (e *exam) openDatabase(ctx context.Context) (*store.DB, error) {
	location := e.databaseLocation()
	if location == e.Home.Database() && isMissing(location) {
		return nil, errNoDatabase
	}
	if e.db != nil {
		return e.db, nil
	}
	db, err := store.Open(ctx, location, time.Now)
	if err != nil {
		return nil, err
	}
	e.db = db
	return db, nil
}

// databaseLocation is the server's URL if the settings can be read and name one, and otherwise the file's path.
func (e *exam) databaseLocation() string {
	if e.settingsErr != nil {
		return e.Home.Database()
	}
	return cmp.Or(e.settings.Database, e.Home.Database())
}

func (e *exam) closeDatabase() {
	if e.db != nil {
		_ = e.db.Close() // The checks write nothing that could be lost.
	}
}

// checkDatabase checks that a server can be reached, or that the database's file opens and is intact.
func checkDatabase(ctx context.Context, e *exam) []Finding {
	location := e.databaseLocation()
	db, err := e.openDatabase(ctx)
	if errors.Is(err, errNoDatabase) {
		return skipped("There is none yet; the first start creates it.")
	}
	if err != nil {
		return failed(err.Error(), remedyForOpening(location, err))
	}
	if postgres.IsURL(location) {
		return passed("Beckon reaches %s.", postgres.Describe(location))
	}
	return checkIntact(ctx, db, e.Home.Database())
}

func remedyForOpening(location string, err error) string {
	switch {
	case errors.Is(err, postgres.ErrPooler):
		return "Set database to the server's own host and port, which is usually 5432."
	case postgres.IsURL(location):
		return "Check that the server runs, and the host, user and password in database."
	}
	return "If that names no cause, check the file's owner and the disk's free space."
}

// checkIntact reads the whole of the database's file. A failure to read it counts as damage.
func checkIntact(ctx context.Context, db *store.DB, path string) []Finding {
	const remedy = `Stop the bot, then put a backup in the file's place with "beckon restore", ` +
		"or move it aside to start with no history. The link is kept."
	damage, err := db.Damage(ctx)
	if ctx.Err() != nil {
		return warning("Reading all of "+path+" took too long.", "Try again when the machine is less busy.")
	}
	if err != nil {
		return failed(path+" is damaged: "+err.Error(), remedy)
	}
	if damage != "" {
		return failed(path+" is damaged: "+damage, remedy)
	}
	return passed("%s is intact.", path)
}
