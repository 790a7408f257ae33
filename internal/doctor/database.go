package doctor

import (
	"context"
	"errors"
	"time"

	"beckon/internal/postgres"
	"beckon/internal/store"
)

var errNoDatabase = errors.New("there is no database yet")

// openDatabase creates no file, so that a mistyped --home leaves no trace.
func (e *exam) openDatabase(ctx context.Context) (_ *store.DB, err error) {
	if e.databaseLocation() == e.Home.Database() && isMissing(e.databaseLocation()) {
		return nil, errNoDatabase
	}
	if e.db == nil {
		e.db, err = store.Open(ctx, e.databaseLocation(), time.Now)
	}
	return e.db, err
}

func (e *exam) databaseLocation() string {
	if e.settingsErr == nil && e.settings.Database != "" {
		return e.settings.Database
	}
	return e.Home.Database()
}

func (e *exam) closeDatabase() {
	if e.db != nil {
		_ = e.db.Close() // The checks write nothing that could be lost.
	}
}

func checkDatabase(ctx context.Context, e *exam) []Finding {
	db, err := e.openDatabase(ctx)
	if errors.Is(err, errNoDatabase) {
		return skipped("There is none yet; the first start creates it.")
	}
	if errors.Is(err, postgres.ErrPooler) {
		return failed(err.Error(), "Set database to the server's own host and port, which is usually 5432.")
	}
	if err != nil && postgres.IsURL(e.databaseLocation()) {
		return failed(err.Error(), "Check that the server runs, and the host, user and password in database.")
	}
	if err != nil {
		return failed(err.Error(), "If that names no cause, check the file's owner and the disk's free space.")
	}
	if postgres.IsURL(e.databaseLocation()) {
		return passed("Beckon reaches %s.", postgres.Describe(e.databaseLocation()))
	}
	damage, err := db.Damage(ctx)
	switch {
	case ctx.Err() != nil:
		return warning("Reading all of "+e.Home.Database()+" took too long.", "Try again when the machine is less busy.")
	case err != nil:
		damage = err.Error()
	case damage == "":
		return passed("%s is intact.", e.Home.Database())
	}
	return failed(e.Home.Database()+" is damaged: "+damage,
		"Stop the bot, then put a backup in the file's place, or move it aside to start with no history. The link is kept.")
}
